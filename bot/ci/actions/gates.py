"""Recognises a job such as `ci-ok`, which waits for the others and fails if any of them did.

The API does not say what a job `needs`. But a gate is short, ends after the job that it answers for, and does nothing
but look at results.
"""

import re
from collections.abc import Sequence

from bot.ci.checks import Check
from bot.report.model import FailedJob

_LONGEST_SECONDS = 120
_RESULT = r"(?:failure|cancelled|success|skipped)"
_GATE_STEP = re.compile(
    r"(?i)^[\w.-]+/[\w./-]*(?:alls?-green|all-checks|wait-for-status|needs|gate)[\w./-]*@"
    r"|\bneeds\b|^(?:exit \d+|false)$"
    rf"|^(?:if |test |\[|case |for |jq |echo |\w+=).*(?:\b{_RESULT}\b|\.result\b|_RESULT\b)"
    r"|^echo .*\b(?:jobs?|checks?|workflow|CI)\b.*(?:fail|did not|cancel)"
)
_GATE_WORDS = re.compile(
    rf"(?i)\b(?:required|needed|upstream|dependent|previous|some|one or more)\b.{{0,30}}\b(?:jobs?|checks?)\b"
    rf".{{0,40}}(?:fail|not (?:succe|pass)|cancel)|\"result\": *\"{_RESULT}\""
)


def gates_among(failed: Sequence[tuple[FailedJob, Check]]) -> list[FailedJob]:
    alike = [(job, check) for job, check in failed if _is_gate(job, check)]
    working = [check for job, check in failed if not job.unstable and not _is_gate(job, check)]
    return [
        job for job, check in alike if any(other.run is check.run and other.ended <= check.ended for other in working)
    ]


def _is_gate(job: FailedJob, check: Check) -> bool:
    diagnosis = job.diagnosis
    if (
        check.seconds > _LONGEST_SECONDS
        or not job.reading.fails_once
        or any(c.tests or c.location for c in diagnosis.causes)
    ):
        return False
    if any(_GATE_WORDS.search(cause.message) for cause in diagnosis.causes):
        return True
    has_own_error = any(cause.basis.is_sure and not cause.rule.startswith("actions/") for cause in diagnosis.causes)
    is_brief = all(len(cause.excerpt) < 15 for cause in diagnosis.causes) or "@" in (diagnosis.step or "")
    return not has_own_error and is_brief and _GATE_STEP.search(diagnosis.step or "") is not None
