"""Recognises a job such as `ci-ok`, which waits for the others and fails if any of them did.

The API does not say what a job `needs`. But a gate is short, comes after the job that it answers for, and does nothing
but look at results.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.ci.checks import Check
from bot.diagnosis.result import Cause
from bot.rules.terms import GATE_ACTION
from bot.verdicts.job import FailedJob, ScriptKind

_LONGEST_SECONDS = 120
_CLOCK_SKEW = timedelta(seconds=2)
_SCRIPT_ACTION = "actions/github-script@"
_GATE_NAME = re.compile(
    r"(?i)(?:^|[\W_])(?:ci|ok|all|green|gate|required|results?|status|conclusion|success(?:ful)?|pass(?:ed)?|done|summary"
    r"|complete[d]?|final|finish(?:ed)?)(?:$|[\W_])"
)
_GATE_WORDS = re.compile(
    r"(?i)\b(?:required|needed|upstream|dependent|previous|some|one or more)\b.{0,30}\bjobs?\b"
    r".{0,40}(?:fail|not (?:succe|pass)|cancel)|\"result\": *\"(?:failure|cancelled|success|skipped)\""
)
_OTHERS_FAILED = re.compile(r"(?i)\b(?:jobs?|checks|workflow|CI)\b.{0,40}(?:fail|did not|cancel)")


def gates_among(failed: Sequence[tuple[FailedJob, Check]]) -> list[FailedJob]:
    alike = [(job, check) for job, check in failed if looks_like_a_gate(job, check)]
    working = [check for job, check in failed if not job.unstable and (job, check) not in alike]
    return [
        job
        for job, check in alike
        if any(other.run is check.run and other.ended <= _looked_at(job, check) for other in working)
    ]


def looks_like_a_gate(job: FailedJob, check: Check) -> bool:
    causes, step = job.diagnosis.causes, job.diagnosis.step or ""
    if check.seconds > _LONGEST_SECONDS or not job.reading.fails_once or any(c.tests or c.location for c in causes):
        return False
    if any(_GATE_WORDS.search(cause.message) for cause in causes):
        return True
    if any(map(_is_own_error, causes)):
        return False
    if _is_surely_about_results(job):
        return True
    if step.startswith(_SCRIPT_ACTION) or job.reading.script is ScriptKind.IDLES:
        blames_others = any(_OTHERS_FAILED.search(cause.message) for cause in causes)
        # A bare `exit 1` is also how a job refuses a missing label, so it takes a gate's name as well.
        is_named = _GATE_NAME.search(job.name.rpartition(" / ")[2]) and not any(c.is_about_the_pull for c in causes)
        return blames_others or bool(is_named and job.reading.script is ScriptKind.IDLES)
    return False


def _is_surely_about_results(job: FailedJob) -> bool:
    return job.reading.script is ScriptKind.READS_RESULTS or GATE_ACTION.search(job.diagnosis.step or "") is not None


def _looked_at(job: FailedJob, check: Check) -> datetime:
    """A job that `needs` another starts after it. Only an action that polls may start before."""
    return check.ended if _is_surely_about_results(job) else (check.started_at or check.ended) + _CLOCK_SKEW


def _is_own_error(cause: Cause) -> bool:
    return cause.basis.is_sure and not cause.rule.startswith("actions/")
