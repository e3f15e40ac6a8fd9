"""Recognises a job such as `ci-ok`, which waits for the others and fails if any of them did.

The API does not say what a job `needs`. But a gate is short, ends after the job that it answers for, and does nothing
but look at results.
"""

import re
from collections.abc import Sequence

from bot.ci.checks import Check
from bot.diagnosis.result import Cause
from bot.report.model import FailedJob

_LONGEST_SECONDS = 120
_RESULT = r"(?:failure|cancelled|success|skipped)"
_GATE_ACTION = re.compile(r"(?i)^[\w.-]+/[\w./-]*(?:alls?-green|all-checks|wait-for-status|needs)[\w./-]*@")
_SHELL_ALONE = re.compile(r"(?:if |test |\[|case |for |jq |echo |exit \d|false$|\w+=)(?!.*(?:\$\((?!echo|jq)|\./))")
_LOOKS_AT_RESULTS = re.compile(
    rf"(?i)\b{_RESULT}\b|\.result\b|_RESULT\b|\bneeds\b(?!-)"
    r"|^echo .*\b(?:jobs?|checks?|workflow|CI)\b.*(?:fail|did not|cancel)"
)
_GATE_NAME = re.compile(
    r"(?i)(?:^|[\W_])(?:ci|ok|all|green|gate|required|results?|status|conclusion|success(?:ful)?|pass(?:ed)?|done|summary"
    r"|complete[d]?|final|finish(?:ed)?)(?:$|[\W_])"
)
_GATE_WORDS = re.compile(
    rf"(?i)\b(?:required|needed|upstream|dependent|previous|some|one or more)\b.{{0,30}}\bjobs?\b"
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
    step, causes = diagnosis.step or "", diagnosis.causes
    if _GATE_ACTION.search(step):
        return not any(map(_is_own_error, causes))
    # A bare `exit 1` is also how a job refuses a missing label, so it takes a gate's name as well.
    is_about_results = _LOOKS_AT_RESULTS.search(step) or _GATE_NAME.search(job.name)
    says_little = all(len(cause.excerpt) < 15 and not _is_own_error(cause) for cause in causes)
    return bool(_SHELL_ALONE.match(step) and is_about_results) and says_little


def _is_own_error(cause: Cause) -> bool:
    return cause.basis.is_sure and not cause.rule.startswith("actions/")
