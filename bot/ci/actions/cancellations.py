"""Why jobs were cancelled. GitHub also calls a job cancelled that ran out of time, and only an annotation tells.

Each job's annotations cost a call, and one failure can cancel two hundred jobs. Those that are cancelled together end
together, though, so the loners and the longest-running are asked first, until that finds no more time-outs.
"""

import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta

from bot.ci.checks import Check, Checks, State, ended
from bot.ci.concurrency import gather_or_cancel
from bot.github.models import Annotation, Job
from bot.report.model import Cancellation

Annotations = Callable[[int], Awaitable[list[Annotation] | None]]
"""Those of a check run, if they can be had."""

_MOST_FRUITLESS_CALLS = 12  # For each run.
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


async def explain_cancellations(annotations: Annotations, checks: Checks) -> Checks:
    cancelled = [check for check in checks.each if check.state is State.CANCELLED and isinstance(check.origin, Job)]
    groups = await gather_or_cancel(
        _explain(annotations, [check for check in cancelled if check.run is run]) for run in checks.runs
    )
    explained = {check.key: check for group in groups for check in group}
    return replace(checks, each=[explained.get(check.key, check) for check in checks.each])


async def _explain(annotations: Annotations, cancelled: list[Check]) -> list[Check]:
    def unlikeliness(check: Check) -> tuple[int, timedelta]:
        started = check.origin.started_at if isinstance(check.origin, Job) else None
        company = sum(abs(ended(other) - ended(check)) < _TOGETHER for other in cancelled)
        return company, (started or ended(check)) - ended(check)

    explained: list[Check] = []
    reasons: Counter[Cancellation] = Counter()
    for check in sorted(cancelled, key=unlikeliness):
        if reasons.total() >= _MOST_FRUITLESS_CALLS:
            explained.append(replace(check, cancellation=reasons.most_common(1)[0][0]))
            continue
        explained.append(await _ask(annotations, check))
        if explained[-1].state is State.CANCELLED:
            reasons[explained[-1].cancellation] += 1
    return explained


async def _ask(annotations: Annotations, check: Check) -> Check:
    assert isinstance(check.origin, Job)
    said = "\n".join(annotation.message for annotation in await annotations(check.origin.check_run_id) or ())
    if time_out := _TIME_OUT.search(said):
        return replace(check, state=State.FAILED, timed_out=f"The job has {time_out[0]}.")
    if _NO_RUNNER.search(said):
        return replace(check, state=State.FAILED)
    reason = next((reason for words, reason in _REASONS.items() if re.search(words, said)), Cancellation.UNEXPLAINED)
    return replace(check, cancellation=reason)
