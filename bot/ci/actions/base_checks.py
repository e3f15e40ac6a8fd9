"""What the same jobs did on the base that was tested."""

from collections.abc import Collection, Mapping

from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.actions.jobs import job_checks, whole_run
from bot.ci.actions.tested_base import BaseRuns, base_runs
from bot.ci.checks import Check, State, state_of
from bot.ci.provider import BaseCheck, Lookup, fixed_url, skipped_the_step
from bot.github.models import Run
from bot.github.repo import Repo
from bot.verdicts.matrix import differ_by_index


async def base_checks_of(lookup: Lookup, run: Run, ours: Mapping[str, Check]) -> list[BaseCheck]:
    found: list[BaseCheck] = []
    missing = set(ours)
    async for base in base_runs(lookup, run):
        found += await _in(lookup.repo, base, {name: ours[name] for name in missing})
        missing -= {each.check.name for each in found}
        if not missing:
            break
    return found


async def _in(repo: Repo, base: BaseRuns, ours: Mapping[str, Check]) -> list[BaseCheck]:
    """Each job's record from the first run that neither cancelled it nor skipped the step, with its fellow shards'."""
    found: list[BaseCheck] = []
    idle: dict[str, BaseCheck] = {}
    missing = set(ours)
    cancelled: set[str] = set()
    for then in base.telling:
        if then.head_sha != base.telling[0].head_sha:
            missing &= cancelled  # A job that the base skips, or no longer has, is not looked for in its past.
        if not missing:
            break
        checks = await _checks_of(repo, then, missing)
        cut_short = {check.name for check in checks if check.state is State.CANCELLED}
        for check in checks:
            if check.name in missing and skipped_the_step(check, ours[check.name]):
                idle.setdefault(check.name, BaseCheck(check=check, sha=then.head_sha, stand_in=base.stand_in))
                cut_short.add(check.name)
        if not then.is_finished:  # A job that waits for another is not listed yet.
            checks += [whole_run(then, State.RUNNING, name) for name in sorted(missing - {c.name for c in checks})]
        passed_over = cut_short | {each.check.name for each in found}
        checks = [c for c in checks if c.name not in passed_over and (c.state.has_result or c.state is State.RUNNING)]
        since = await _checks_since(repo, then, base) if any(c.state is State.FAILED for c in checks) else []
        earlier = then.head_sha != base.sha
        found += [
            BaseCheck(
                check=check,
                sha=then.head_sha,
                earlier=earlier,
                fixed_url=fixed_url(check, since),
                red_since=_red_since(then, base),
                stand_in=base.stand_in,
            )
            for check in checks
        ]
        missing -= {check.name for check in checks}
        cancelled |= missing if state_of(then.conclusion) is State.CANCELLED else cut_short
    # An earlier pass proves nothing, and the run that skipped the step says better why.
    found = [
        each for each in found if not (each.check.name in idle and each.earlier and each.check.state is State.PASSED)
    ]
    return found + [each for name, each in idle.items() if all(name != other.check.name for other in found)]


def _red_since(then: Run, base: BaseRuns) -> str | None:
    """None unless the runs that are listed anyway go back to one that passed."""
    first = then.head_sha
    for run in base.newest:
        if run.created_at < then.created_at and run.conclusion == "success":
            return first
        if run.created_at < then.created_at and run.conclusion == "failure":
            first = run.head_sha
    return None


async def _checks_of(repo: Repo, run: Run, names: Collection[str]) -> list[Check]:
    """The named jobs, of which those that timed out count as failed, and their fellow shards."""
    checks = list(job_checks(run, await repo.jobs(run.id)))
    own = await explain_cancellations(repo, [check for check in checks if check.name in names])
    others = (check for check in checks if check.name not in names)
    return [*own, *(check for check in others if any(differ_by_index(check.name, name) for name in names))]


async def _checks_since(repo: Repo, then: Run, base: BaseRuns) -> list[Check]:
    """Those of the branch's last finished run, if updating the pull request would bring in what it tested."""
    last = next((run for run in base.newest if state_of(run.conclusion).has_result), None)
    if last is None or last.created_at < then.created_at or last.head_sha in (base.sha, then.head_sha):
        return []
    return list(job_checks(last, await repo.jobs(last.id)))
