"""Why jobs were cancelled. GitHub also calls a job cancelled that ran out of time, and only an annotation tells.

Each job's annotations cost a call, and one failure can cancel two hundred jobs. Those that are cancelled together end
together, though, so the loners and the longest-running are asked first, until that finds no more time-outs.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.ci.checks import Check, State, state_of
from bot.ci.concurrency import gather_or_cancel
from bot.github.errors import Denied
from bot.github.models import Job
from bot.github.repo import Repo
from bot.verdicts.commit import Cancellation

_MOST_FRUITLESS_CALLS = 12  # For each run.
_SHORTEST_TIME_OUT = 60  # Seconds, since `timeout-minutes` is a whole number.
_TOGETHER = timedelta(seconds=30)
_TIME_OUT = re.compile(
    r"exceeded the maximum execution time(?: of [0-9hms]{1,12}(?: minutes)?)?(?: while awaiting a runner)?"
)
_NO_RUNNER = re.compile(r"was not acquired by Runner|lost communication with the server")
_REASONS = {
    r'strategy configuration was cancel|job was canceled because ".*" failed': Cancellation.FAIL_FAST,
    "higher priority waiting request": Cancellation.SUPERSEDED,
    "run was canceled by": Cancellation.BY_HAND,
}


async def explain_cancellations(repo: Repo, checks: Sequence[Check]) -> list[Check]:
    by_run: dict[int, list[Check]] = {}
    for check in checks:
        if isinstance(check.origin, Job) and state_of(check.origin.conclusion) is State.CANCELLED:
            by_run.setdefault(check.origin.run_id, []).append(check)
    groups = await gather_or_cancel(_explain(repo, cancelled) for cancelled in by_run.values())
    explained = {check.key: check for group in groups for check in group}
    return [explained.get(check.key, check) for check in checks]


async def hides_a_failure(repo: Repo, checks: Sequence[Check]) -> bool:
    """Whether a job of this cancelled run had failed, or its longest ran out of time. It takes at most one call."""
    cancelled = [check for check in checks if check.state is State.CANCELLED]
    for failed in (check for check in checks if check.state is State.FAILED):
        # One that starts afterwards is a gate, and fails of the cancellation.
        if failed.started_at and all(failed.started_at < check.ended for check in cancelled):
            return True
    longest = max(cancelled, key=lambda check: check.seconds, default=None)
    if longest is None or longest.seconds < _SHORTEST_TIME_OUT:
        return False
    return (await _ask(repo, longest)).state is State.FAILED


async def _explain(repo: Repo, cancelled: list[Check]) -> list[Check]:
    def unlikeliness(check: Check) -> tuple[int, int]:
        company = sum(abs(other.ended - check.ended) < _TOGETHER for other in cancelled)
        return company, -check.seconds

    explained: list[Check] = []
    reasons: Counter[Cancellation] = Counter()
    for check in sorted(cancelled, key=unlikeliness):
        if reasons.total() >= _MOST_FRUITLESS_CALLS:
            explained.append(replace(check, cancellation=reasons.most_common(1)[0][0]))
            continue
        answer = await _ask(repo, check)
        explained.append(answer)
        if answer.state is check.state and not answer.timed_out:
            reasons[answer.cancellation] += 1
    return explained


async def _ask(repo: Repo, check: Check) -> Check:
    assert isinstance(check.origin, Job)
    try:
        said = "\n".join(annotation.message for annotation in await repo.annotations(check.origin.check_run_id))
    except Denied:
        return check
    if time_out := _TIME_OUT.search(said):
        return replace(check, state=State.FAILED, timed_out=f"The job has {time_out[0]}.")
    if _NO_RUNNER.search(said):
        return replace(check, state=State.FAILED)
    reason = next((reason for words, reason in _REASONS.items() if re.search(words, said)), Cancellation.UNEXPLAINED)
    return replace(check, cancellation=reason)
