"""With no database, flaky history is rebuilt from a workflow's recent runs, within a few API calls."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.ci.actions.jobs import whole_run
from bot.ci.checks import Check, State
from bot.ci.subject import Subject
from bot.github.models import Run
from bot.github.repo import Repo
from bot.review.history import HistoryRecorder, is_trusted, result_of
from bot.store.memory import RECENT_RUNS, Memory

# One call lists the workflow's runs. Each run that is looked into takes one for its jobs, and one for each log.
_RERUNS = 2
_RED_RUNS = 3
_JOBS = 2


async def recall(
    repo: Repo, subject: Subject, recorder: HistoryRecorder, memory: Memory, ours: Sequence[Check]
) -> None:
    """For the workflow in which most of these checks failed."""
    runs = [check.run for check in ours if check.run]
    if not runs:
        return
    workflow = max(runs, key=runs.count)
    names = sorted({check.name for check in ours if check.run is workflow})[:_JOBS]
    recent = await repo.recent_runs(workflow.workflow_id)
    recent = [run for run in recent if is_trusted(run) and run.is_finished and run.head_branch != subject.branch]
    for run in [run for run in recent if run.run_attempt > 1 and run.conclusion == "success"][:_RERUNS]:
        retried = replace(whole_run(run, State.PASSED), was_retried=True)
        await recorder.learn_from_tries([retried], Subject.of_run(subject.repository, run), most=_JOBS)
    trunk = [run for run in recent if run.is_of_a_branch and run.head_branch == subject.repository.default_branch]
    await _recall_trunk(subject, recorder, memory, trunk[:RECENT_RUNS], names)


async def _recall_trunk(
    subject: Subject, recorder: HistoryRecorder, memory: Memory, runs: Sequence[Run], names: Collection[str]
) -> None:
    """Only a red run that a green one followed can be a flake, and it takes two."""
    decided = [run for run in runs if run.conclusion in ("success", "failure")]
    mended = [run for later, run in pairwise(decided) if (later.conclusion, run.conclusion) == ("success", "failure")]
    if len(mended) < 2:
        return
    states = {"success": State.PASSED, "failure": State.FAILED}
    await memory.add_results(
        result_of(run, whole_run(run, states[str(run.conclusion)], name)) for run in decided for name in names
    )
    for run in mended[:_RED_RUNS]:
        await recorder.learn_from_branch(run, Subject.of_run(subject.repository, run), only=names)
