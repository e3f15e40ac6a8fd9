"""What the base says about one of the pull request's jobs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind
from bot.diagnosis.result import Cause, Diagnosis
from bot.report.model import FailedJob, Gap, Kind, StandIn, Verdict
from bot.verdicts.matrix import fellow_shards
from bot.verdicts.shared import is_about_the_code


@dataclass(frozen=True, kw_only=True)
class BaseJob:
    """What one job did on the base."""

    name: str
    url: str | None
    passed: bool
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    """Empty if its log was not read."""
    fixed_url: str | None = None
    """It failed, and has passed since."""
    running: bool = False
    earlier: bool = False
    """It is not of the very commit that was tested, so it can show a failure to be old but not to be new."""
    of_a_pull: bool = False
    """It ran for another pull request, which stands in for the base."""
    stand_in: StandIn | None = None

    @cached_property
    def passed_tests(self) -> frozenset[str]:
        failed = {test for cause in self.diagnosis.causes for test in cause.tests}
        return frozenset(self.diagnosis.passed) - failed - {test.name for test in self.diagnosis.flaky}


class Base:
    """Only the same job is a witness or, since tests move between them, one of its fellow shards."""

    def __init__(self, job: FailedJob, jobs: Sequence[BaseJob]) -> None:
        self._own = [each for each in jobs if each.name == job.name]
        self.stand_in = next((each.stand_in for each in self._own), None)
        shards = fellow_shards(job.name, [each.name for each in jobs])
        self._witnesses: dict[str, list[tuple[BaseJob, Cause]]] = {}
        for each in [*self._own, *(each for each in jobs if each.name in shards and each.name != job.name)]:
            for cause in (cause for cause in each.diagnosis.causes if cause.is_comparable and not each.passed):
                for test in cause.tests or ([""] if each.name == job.name else []):
                    self._witnesses.setdefault(test, []).append((each, cause))
        tests = (test for cause in job.diagnosis.causes for test in cause.tests)
        heard = {id(each): each for test in tests for each, _ in self._witnesses.get(test, ())}
        heard |= {id(each): each for each in self._own}
        witnessed = [each.diagnosis.compared for each in heard.values() if each.diagnosis.compared]
        self.has_log = bool(witnessed)
        ours = job.diagnosis.compared.lines if job.diagnosis.compared else ()
        self.unseen = _unseen(ours, witnessed)
        """The job's lines that the base did not print, or not as often."""
        self._compared = {(line.cause, line.test) for line in ours if line.kind is LineKind.ERROR}
        self._differing = {(line.cause, line.test) for line in self.unseen if line.cause}

    def fails_too(self, cause: Cause, test: str) -> Verdict | None:
        if (cause.fingerprint, test) in self._differing or self._shows_passing(test) or self._is_moot(cause, test):
            return None
        by_lines = (cause.fingerprint, test) in self._compared
        for job, theirs in self._witnesses.get(test, ()):
            # A fingerprint may hold a line number, or a whole list of findings, so the lines know better.
            if theirs.category == cause.category if by_lines else _says_the_same(theirs, cause):
                return Verdict(Kind.ON_BASE, job.url, fixed_url=job.fixed_url, stand_in=job.stand_in)
        return None

    def fails_otherwise(self, cause: Cause, test: str) -> bool:
        return any(test or theirs.rule == cause.rule for _, theirs in self._witnesses.get(test, ()))

    def passes(self, test: str) -> Verdict | None:
        if not self._own or any(job.earlier or job.running for job in self._own):
            return None
        if all(job.passed for job in self._own):
            return Verdict(Kind.NEW, self._own[0].url, stand_in=self.stand_in)
        if all(test in job.passed_tests for job in self._own):
            return Verdict(Kind.NEW, self._own[0].url, by_test=True, stand_in=self.stand_in)
        return None

    def gap(self, cause: Cause, test: str) -> Gap:
        """Why it proves nothing."""
        if not self._own:
            return Gap.NO_BASE_JOB
        if any(job.running for job in self._own):
            return Gap.BASE_RUNNING
        if self.fails_otherwise(cause, test):
            return Gap.ASKED_OF_EACH_PULL if self._is_moot(cause, test) else Gap.DIFFERS
        if any(job.earlier for job in self._own):
            return Gap.BASE_CANCELLED
        return Gap.BASE_FAILS_OTHERWISE if self.has_log else Gap.NO_BASE_LOG

    def ran(self, test: str) -> bool:
        return any(test in job.passed_tests for job in self._own)

    def _is_moot(self, cause: Cause, test: str) -> bool:
        """That the parent lacks a label too does not excuse this pull request's lack of one."""
        return any(job.of_a_pull for job in self._own) and not is_about_the_code(cause, test)

    def _shows_passing(self, test: str) -> bool:
        return any(test in job.passed_tests if test else job.passed for job in self._own)


def _says_the_same(theirs: Cause, ours: Cause) -> bool:
    """For a cause that is on no line of the log, such as a time-out."""
    return (theirs.fingerprint, theirs.message) == (ours.fingerprint, ours.message)


def _unseen(ours: Sequence[ComparedLine], witnessed: Sequence[ComparedLines]) -> list[ComparedLine]:
    theirs = [line for compared in witnessed for line in compared.lines]
    spare: Counter[int] = Counter()
    in_test: Counter[tuple[str, int]] = Counter()
    for line in theirs:
        spare[line.wording] += line.times
        in_test[line.test, line.wording] += line.times
    shapes = {line.shape for line in theirs}
    unseen = []
    # Lines that are the same test's on both sides go first, so that a new test cannot use up an old one's.
    for line in sorted(ours, key=lambda line: (not in_test[line.test, line.wording], not line.cause)):
        is_a_causes_error = line.kind is LineKind.ERROR and line.cause
        in_its_test = in_test[line.test, line.wording] >= line.times
        if in_its_test or (not is_a_causes_error and spare[line.wording] >= line.times):
            is_seen = spare[line.wording] >= line.times or (in_its_test and bool(line.test))
            spare[line.wording] -= line.times
            in_test[line.test, line.wording] -= line.times * in_its_test
            if is_seen:
                continue
        is_ordinary = any(line.shape in compared.ordinary for compared in witnessed)
        if is_a_causes_error or not (
            is_ordinary or (line.kind in (LineKind.LAST_WORD, LineKind.CHATTER) and line.shape in shapes)
        ):
            unseen.append(line)
    return sorted(unseen, key=lambda line: line.line)
