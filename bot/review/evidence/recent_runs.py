"""With no database, flaky history is rebuilt from a workflow's recent runs, within a few API calls."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.ci.checks import Check, State
from bot.ci.subject import Subject
from bot.github.models import Run
from bot.review.history import Observer, is_trusted, result_of
from bot.review.logs import LogReader
from bot.store.records import RECENT_RUNS

# One call lists the workflow's runs. Each run that is looked into takes one for its jobs, and one for each log.
_RERUNS = 2
_RED_RUNS = 3
_JOBS = 2


async def recall(reader: LogReader, observer: Observer, subject: Subject, ours: Sequence[Check]) -> None:
    """Observes the workflow in which most of these checks failed."""
    cis = [check.ci for check in ours if check.run]
    if not cis:
        return
    most = max(cis, key=cis.count)
    failed = [check for check in ours if check.ci == most]
    builds = await reader.context.providers.of(failed[0]).recent_results(reader.repo, failed[0])
    recent = [
        (build, run)
        for build in builds
        if (run := build.run) and is_trusted(run) and build.state.has_result and run.head_branch != subject.branch
    ]
    recovered = [(build, run) for build, run in recent if build.was_retried and build.state is State.PASSED]
    for build, run in recovered[:_RERUNS]:
        await observer.learn_from_tries([build], Subject.of_run(subject.repository, run), most=_JOBS)
    default_branch = subject.repository.default_branch
    trunk = [(build, run) for build, run in recent if run.is_on(default_branch)]
    await _recall_trunk(observer, subject, trunk[:RECENT_RUNS], sorted({check.name for check in failed})[:_JOBS])


async def _recall_trunk(
    observer: Observer, subject: Subject, builds: Sequence[tuple[Check, Run]], names: Collection[str]
) -> None:
    """Only a red run that a green one followed can be a flake, and it takes two."""
    mended = [
        (build, run)
        for (later, _), (build, run) in pairwise(builds)
        if later.state is State.PASSED and build.state is State.FAILED
    ]
    if len(mended) < 2:
        return
    observer.seen.results += (result_of(replace(build, name=name)) for build, _ in builds for name in names)
    for build, run in mended[:_RED_RUNS]:
        await observer.learn_from_branch(build, Subject.of_run(subject.repository, run), only=names)
