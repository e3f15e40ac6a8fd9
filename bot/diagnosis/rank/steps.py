"""Decides which of a job's failed steps have causes to tell. Later ones may run `if: always()`, and fail too."""

from dataclasses import dataclass

from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.error import Strength
from bot.diagnosis.scan.scanner import Scan


@dataclass
class ReadStep:
    scan: Scan
    groups: dict[str, list[Candidate]]
    """Its findings, by fingerprint."""
    is_clean_up: bool
    """By its commands."""
    is_aftermath: bool = False
    was_tolerated: bool = False

    @property
    def candidates(self) -> list[Candidate]:
        return [group[0] for group in self.groups.values()]

    @property
    def has_failed_tests(self) -> bool:
        return any(candidate.test for candidate in self.candidates)


def sift(steps: list[ReadStep]) -> None:
    """Empties the steps that only follow from another, or that were allowed to fail."""
    working = [step for step in steps if not step.is_clean_up or any(map(_is_firm, step.candidates))]
    has_cause = False
    for index, step in enumerate(steps):
        if working and not any(step is each for each in working) and has_cause:
            step.is_aftermath, step.groups = True, {}
        elif step.scan.scope.position is None and _seems_optional(step, steps[index + 1 :], working):
            step.was_tolerated, step.groups = True, {}
        elif has_cause:  # A later step is worth an entry only when its cause is known.
            step.groups = {key: group for key, group in step.groups.items() if group[0].basis.is_sure}
        has_cause |= bool(step.groups)


def _is_firm(candidate: Candidate) -> bool:
    """A file that is missing is what clean-up usually trips over."""
    failure = candidate.failure
    is_missing_file = failure.category == "configuration"
    return bool(candidate.test) or (
        candidate.basis is Basis.ERROR and failure.strength >= Strength.FIRM and not is_missing_file
    )


def _seems_optional(step: ReadStep, later: list[ReadStep], working: list[ReadStep]) -> bool:
    """Only GitHub's API tells of `continue-on-error`. It is likely where tests ran after a helper script crashed."""
    if not (step.scan.scope.heading or step.is_clean_up):
        return False
    if working and not any(step is each for each in working):
        return True
    crashed = all(not candidate.test and candidate.failure.is_bare_trace for candidate in step.candidates)
    return crashed and any(each.has_failed_tests for each in later)
