"""Ranks one step's errors, and decides which of a job's failed steps have causes to tell."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.diagnosis import normalise
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step
from bot.diagnosis.rank.candidates import CLUSTER_GAP, Candidate, listed
from bot.diagnosis.rank.continuation import continuation_of
from bot.diagnosis.rank.errors import guesses_of, without_tests
from bot.diagnosis.rank.tests import of_test, with_tests
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.outline import Outline
from bot.diagnosis.scan.signs import is_alarming, looks_like_an_error, signs_of
from bot.diagnosis.scan.tests import FailedTest

PIPE_WARNING = (
    "The failed step gives no reason. The error on line {line} is from an earlier step, where a pipe may have"
    " hidden it. With `set -o pipefail`, such a step fails."
)
_MOST_PIPED_STEPS = 5
_PIPE = rb"(?m)^[^#\n]*\s\|&?\s"
_TOLERANT = rb"pipefail|PIPESTATUS|\|\| *(?:true|:)"


@dataclass(frozen=True)
class Ranking:
    """What one step is to be told by."""

    outline: Outline
    groups: dict[str, list[Candidate]]
    """By fingerprint, the most important first."""
    is_clean_up: bool
    """By its commands."""
    is_aftermath: bool = False
    was_tolerated: bool = False

    @property
    def leaders(self) -> list[Candidate]:
        return [group[0] for group in self.groups.values()]

    @property
    def tests(self) -> set[FailedTest]:
        """Those that are told. One that was run twice may be among them, although it passed the second time."""
        return {each.test for group in self.groups.values() for each in group if each.test}


def rank(outline: Outline, marker: Marker, without: Collection[bytes] = ()) -> list[Candidate]:
    """The errors that made the step fail, in order, leaving out any on a line of the shapes in `without`."""
    if outline.step.failed is False:
        return []
    ranked = []
    for candidate in _ranked(outline, marker, without):
        if rest := continuation_of(candidate, outline, marker.log):
            candidate = replace(candidate, continuation=rest)
        ranked.append(candidate)
    return ranked


def _ranked(outline: Outline, marker: Marker, without: Collection[bytes]) -> list[Candidate]:
    log = marker.log

    def counts(line: int) -> bool:
        return not without or marker.facts.shape[log.line(line)] not in without

    own = [error for error in outline.errors if error.strength is Strength.OWN]
    errors = [error for error in outline.errors if error.strength < Strength.OWN and counts(error.line)]
    decisive = [Candidate(error) for error in errors if error.strength is Strength.DECISIVE][:1]
    errors = [error for error in errors if error.strength <= Strength.FIRM]
    leading = [*listed(_not_of(outline.failed_tests, own)), *decisive]
    if outline.failed_tests:
        return [*leading, *with_tests(errors, outline, log)]
    if decisive:
        return leading
    if own:
        apart = [error for error in errors if all(abs(error.line - mine.line) > CLUSTER_GAP for mine in own)]
        return [*leading, *listed([error for error in apart if error.is_diagnostic])]
    # A test that failed and later passed, with no word of a retry, may simply have been run twice.
    twice = [test for test in outline.flaky_tests if not test.was_retried]
    since = outline.last_pass if twice else 0
    guesses = [each for each in guesses_of(errors, outline, marker) if each.line > since and counts(each.line)]
    candidates = without_tests(errors, guesses, outline, log)
    if twice and outline.step.failed and not any(is_an_account(candidate, log) for candidate in candidates):
        return [of_test(test, log) for test in twice]
    return candidates


def _not_of(tests: Sequence[FailedTest], errors: list[LogError]) -> list[LogError]:
    """The errors, less those that say what a test's does. A runner may print it again, outside the test's output."""
    if not tests or not errors:
        return errors
    told = {normalise.gist(test.error.message, test.name) for test in tests if test.error}
    return [error for error in errors if normalise.gist(error.message, tests[0].name) not in told]


def is_an_account(candidate: Candidate, log: Log) -> bool:
    """Whether it says what went wrong, and not only that something did."""
    if candidate.basis is not Basis.GUESS:
        return bool(candidate.test) or candidate.basis is Basis.ERROR
    signs = signs_of(log.line(candidate.error.line))
    return is_alarming(signs) and "summary" not in signs


def sifted(steps: Sequence[Ranking]) -> Iterator[Ranking]:
    """The steps, with no causes for those that only follow from another or were allowed to fail.

    Later steps may run `if: always()`, and fail too.
    """
    does_work = [not step.is_clean_up or any(map(_is_firm, step.leaders)) for step in steps]
    has_cause = False
    for index, step in enumerate(steps):
        is_aside = any(does_work) and not does_work[index]
        if is_aside and has_cause:
            step = replace(step, groups={}, is_aftermath=True)
        elif step.outline.step.position is None and (is_aside or _seems_optional(step, steps[index + 1 :])):
            step = replace(step, groups={}, was_tolerated=True)
        elif has_cause:  # A later step is worth an entry only when its cause is known.
            step = replace(step, groups={key: group for key, group in step.groups.items() if group[0].basis.is_sure})
        has_cause |= bool(step.groups)
        yield step


def _is_firm(candidate: Candidate) -> bool:
    """A file that is missing is what clean-up usually trips over."""
    error = candidate.error
    is_missing_file = error.category == "configuration"
    return bool(candidate.test) or (
        candidate.basis is Basis.ERROR and error.strength >= Strength.FIRM and not is_missing_file
    )


def _seems_optional(step: Ranking, later: Sequence[Ranking]) -> bool:
    """Only GitHub's API tells of `continue-on-error`. It is likely where tests ran after a helper script crashed."""
    if not (step.outline.step.heading or step.is_clean_up):
        return False
    crashed = all(not candidate.test and candidate.error.is_bare_trace for candidate in step.leaders)
    return crashed and any(candidate.test for each in later for candidate in each.leaders)


def says_nothing(step: Ranking, log: Log) -> bool:
    """Whether it has only its exit code to show, or a best guess that is nothing like an error."""
    return bool(step.outline.step.heading) and all(
        (each.basis is Basis.WRAPPER and each.error.rule.generic)
        or (each.basis is Basis.GUESS and not looks_like_an_error(log.line(each.error.line)))
        for each in step.leaders
    )


def piped_steps_before(failed: Step, log: Log) -> Iterator[Step]:
    """The steps that may have passed only because a pipe's status is that of its last command, nearest first."""
    headings = (number for number, _ in log.containing(b"##[group]Run ") if number < failed.heading)
    for following, heading in itertools.pairwise([failed.heading, *itertools.islice(headings, _MOST_PIPED_STEPS)]):
        echoed = range(heading, following)
        end = next((number for number in echoed if b"##[endgroup]" in log.prefixed(number)), following)
        script = b"\n".join(log.line(number) for number in echoed if number < end)
        if end + 1 < following and re.search(_PIPE, script) and not re.search(_TOLERANT, script):
            yield Step(end + 1, following - 1, failed=True, heading=heading)


def hidden_error(outline: Outline, marker: Marker) -> Candidate | None:
    """What would have been named had a piped step failed, if a rule knows it and the step did not outlive it.

    It is only a guess, since its step passed: nothing is excused or retried for it.
    """
    first = next(iter(rank(outline, marker)), None)
    if first and first.basis is Basis.ERROR and first.error.line > outline.last_success:
        return replace(first, basis=Basis.GUESS)
    return None
