"""Finds the error of an earlier step that passed only because a pipe's status is that of its last command."""

import itertools
import re
from collections.abc import Iterator

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Scope
from bot.diagnosis.rank import features
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.steps import ReadStep
from bot.diagnosis.rank.with_tests import candidates_of
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.scanner import Scan

PIPE_WARNING = (
    "The failed step gives no reason. The error on line {line} is from an earlier step, where a pipe may have"
    " hidden it. With `set -o pipefail`, such a step fails."
)
_MOST_STEPS = 5
_PIPE = rb"(?m)^[^#\n]*\s\|&?\s"
_TOLERANT = rb"pipefail|PIPESTATUS|\|\| *(?:true|:)"


def says_nothing(step: ReadStep, log: Log) -> bool:
    """It has only its exit code to show, or a best guess that is nothing like an error."""
    return bool(step.scan.scope.heading) and all(
        (each.basis is Basis.WRAPPER and each.failure.rule.generic)
        or (each.basis is Basis.GUESS and not features.looks_like_an_error(log.line(each.failure.line)))
        for each in step.candidates
    )


def piped_steps_before(failed: Scope, log: Log) -> Iterator[Scope]:
    """Nearest first."""
    headings = (number for number, _ in log.containing(b"##[group]Run ") if number < failed.heading)
    for following, heading in itertools.pairwise([failed.heading, *itertools.islice(headings, _MOST_STEPS)]):
        echoed = range(heading, following)
        end = next((number for number in echoed if b"##[endgroup]" in log.prefixed(number)), following)
        script = b"\n".join(log.line(number) for number in echoed if number < end)
        if end + 1 < following and re.search(_PIPE, script) and not re.search(_TOLERANT, script):
            yield Scope(end + 1, following - 1, failed=True, heading=heading)


def last_word(scan: Scan, log: Log) -> Candidate | None:
    """What would have been named had the step failed, if a rule knows it and the step did not get over it."""
    for error in candidates_of(scan, log)[:1]:
        line = error.failure.line
        if error.basis is Basis.ERROR and line > scan.last_success:
            error.basis = Basis.GUESS
            return error
    return None
