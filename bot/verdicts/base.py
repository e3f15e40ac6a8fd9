"""What the base says about one of the pull request's jobs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property

from bot.diagnosis.compared import ComparedLine, LineKind
from bot.diagnosis.result import Cause, Diagnosis
from bot.grouping import group_by
from bot.verdicts.change import is_about_the_code
from bot.verdicts.job import Case, FailedJob
from bot.verdicts.lines import logged_by_new_tests, moved_lines, unseen_lines
from bot.verdicts.matrix import fellow_shards
from bot.verdicts.model import Gap, Kind, StandIn, Verdict
from bot.verdicts.usual import prefer_unusual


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
    red_since: str | None = None
    running: bool = False
    earlier: bool = False
    """It is not of the very commit that was tested, so it can show a failure to be old but not to be new."""
    of_a_pull: bool = False
    """It ran for another pull request, which stands in for the base."""
    stand_in: StandIn | None = None
    age: timedelta | None = None
    """How long before ours it ended."""
    skipped_the_step: bool = False
    """It passed without the step that fails in ours."""

    @cached_property
    def passed_tests(self) -> frozenset[str]:
        failed = {test for cause in self.diagnosis.causes for test in cause.tests}
        return frozenset(self.diagnosis.passed) - failed - {test.name for test in self.diagnosis.flaky}

    @cached_property
    def lines_by_test(self) -> dict[str, list[ComparedLine]]:
        return _lines_by_test(self.diagnosis)

    @cached_property
    def errors_and_places(self) -> set[frozenset[int]]:
        return set(map(_error_and_place, self.lines_by_test.values()))


class Comparison:
    """A job beside the base's. Only the same job is a witness or, since tests move between them, a fellow shard."""

    def __init__(self, job: FailedJob, base: Sequence[BaseJob] | None = None) -> None:
        """`base` has the jobs of the same workflow or CI, and is None where nobody has looked."""
        self.was_looked_up = base is not None
        self.own = [each for each in base or () if each.name == job.name]
        self.logs = [each.diagnosis for each in self.own]
        self.job = job = _without_usual_lines(job, self.own)
        """Its causes may be other than those of the job that was given."""
        self.stand_in = next((each.stand_in for each in self.own), None)
        self._witnesses = _by_test(job.name, base or ())
        heard = {id(each): each for case in job.cases for each, _ in self._witnesses.get(case.test, ())}
        heard |= {id(each): each for each in self.own}
        witnessed = [each.diagnosis.compared for each in heard.values() if each.diagnosis.compared]
        self.has_log = bool(witnessed)
        ours = job.diagnosis.compared_lines
        logged = {line for log in self.logs for line in logged_by_new_tests(job.diagnosis, log)}
        unseen = [line for line in unseen_lines(ours, witnessed) if line not in logged]
        self.unseen = [line for line in unseen if not line.kind.is_of_the_stack and line.kind is not LineKind.OUTPUT]
        """The job's lines that the base did not print, or not as often."""
        self._has_the_same_output = not any(line.kind is LineKind.OUTPUT for line in unseen)
        self._rerouted = {(line.cause, line.test) for line in unseen if line.kind.is_of_the_stack}
        self._moved = {(line.cause, line.test) for line in moved_lines(ours, witnessed)}
        self._lines_by_test = _lines_by_test(job.diagnosis)
        self._compared = {(line.cause, line.test) for line in ours if line.kind is LineKind.ERROR}
        self._differing = {(line.cause, line.test) for line in self.unseen if line.cause}
        if any(map(self._bequeathing, job.cases)):  # The summaries count and name the new test too.
            self.unseen = [line for line in self.unseen if line.kind is not LineKind.ECHO]

    def answer(self, case: Case) -> Verdict | None:
        if self._shows_passing(case.test) or self._is_moot(case):
            return None
        key = (case.cause.fingerprint, case.test)
        if not case.cause.is_comparable:
            job, is_loose = self._with_the_same_output(case), True
        elif key in self._differing:
            job, is_loose = self._bequeathing(case), True
        else:
            job = self._with_the_same_error(case)
            is_loose = key in self._rerouted or (bool(case.test) and key in self._moved)
        if job is None:
            return None
        verdict = Verdict(
            Kind.ON_BASE, job.url, fixed_url=job.fixed_url, red_since=job.red_since, stand_in=job.stand_in
        )
        return replace(verdict, is_loose=is_loose)

    def needs_the_diff(self, case: Case) -> bool:
        """Whether the change's own error in that file would read the same: it moved, or only its file is named."""
        cause = case.cause
        if (cause.fingerprint, case.test) in self._moved:
            return True
        names_a_file = cause.category == "lint" and cause.location is not None and cause.location.line is None
        return names_a_file and not any(line.text.startswith("@@") for line in cause.excerpt)

    def passes(self, test: str) -> Verdict | None:
        if not self.own or any(job.earlier or job.running for job in self.own):
            return None
        if all(job.passed for job in self.own):
            return Verdict(Kind.NEW, self.own[0].url, stand_in=self.stand_in)
        if all(test in job.passed_tests for job in self.own):
            return Verdict(Kind.NEW, self.own[0].url, by_test=True, stand_in=self.stand_in)
        return None

    def gap(self, case: Case) -> Gap:
        """Why it proves nothing."""
        if not self.own:
            return Gap.NO_BASE_JOB
        if any(job.running for job in self.own):
            return Gap.BASE_RUNNING
        if any(case.test or theirs.rule == case.cause.rule for _, theirs in self._witnesses.get(case.test, ())):
            return Gap.ASKED_OF_EACH_PULL if self._is_moot(case) else Gap.DIFFERS
        if any(job.earlier for job in self.own):
            return Gap.BASE_CANCELLED
        return Gap.BASE_FAILS_OTHERWISE if self.has_log else Gap.NO_BASE_LOG

    def ran(self, test: str) -> bool:
        return any(test in job.passed_tests for job in self.own)

    def _with_the_same_error(self, case: Case) -> BaseJob | None:
        for job, theirs in self._witnesses.get(case.test, ()):
            if self._is_the_same(theirs, case):
                return job
        if (case.cause.fingerprint, case.test) not in self._compared:
            return None
        # Its lines are the base's, though the base's cause is not among those that are shown.
        return next((job for job in self.own if job.diagnosis.omitted_causes), None)

    def _with_the_same_output(self, case: Case) -> BaseJob | None:
        """The job that printed all the same as a step whose error no rule knows. Silence is no likeness."""
        if case.test or not self._has_the_same_output or case.cause.rule.startswith("actions/"):
            return None
        ours = _guessed(self._lines_by_test.get("", ()), [case.cause])
        alike = (job for job in self.own if job.diagnosis.step == self.job.diagnosis.step)
        return next(
            (job for job in alike if ours & _guessed(job.lines_by_test.get("", ()), job.diagnosis.causes)), None
        )

    def _bequeathing(self, case: Case) -> BaseJob | None:
        """The job in which another test met the very error that this new one meets, at the same place."""
        if case.test in self._witnesses or any(case.test in job.lines_by_test for job in self.own):
            return None
        ours = _error_and_place(self._lines_by_test.get(case.test, ()))
        return next((job for job in self.own if ours and ours in job.errors_and_places), None)

    def _is_the_same(self, theirs: Cause, case: Case) -> bool:
        ours = case.cause
        if (ours.fingerprint, case.test) in self._compared:
            # A fingerprint may hold a line number, or a whole list of findings, so the lines know better.
            return theirs.category == ours.category
        return (theirs.fingerprint, theirs.message) == (ours.fingerprint, ours.message)

    def _is_moot(self, case: Case) -> bool:
        """That the parent lacks a label too does not excuse this pull request's lack of one."""
        return any(job.of_a_pull for job in self.own) and not is_about_the_code(case.cause, case.test)

    def _shows_passing(self, test: str) -> bool:
        if test:
            return self.ran(test)
        return any(job.passed for job in self.own)


def is_a_false_gate(gate: FailedJob, others: Sequence[FailedJob], base: Sequence[BaseJob]) -> bool:
    """A job that passed on the base, while all the others that fail here failed there, does not answer for them."""
    failed = {each.name for each in base if not (each.passed or each.running)}
    return any(each.name == gate.name and each.passed for each in base) and all(job.name in failed for job in others)


def _lines_by_test(diagnosis: Diagnosis) -> dict[str, list[ComparedLine]]:
    return group_by(diagnosis.compared_lines, lambda line: line.test)


def _guessed(lines: Sequence[ComparedLine], causes: Sequence[Cause]) -> set[int]:
    """The wordings of the lines that these causes point at, in steps whose error no rule knows."""
    numbers = {cause.line for cause in causes}
    return {line.wording for line in lines if line.kind is LineKind.OUTPUT and line.line in numbers}


def _error_and_place(lines: Sequence[ComparedLine]) -> frozenset[int]:
    """The wordings of one test's errors and of their place, or none if the log does not give that."""
    if not any(line.kind is LineKind.PLACE for line in lines):
        return frozenset()
    return frozenset(line.wording for line in lines if line.kind in (LineKind.ERROR, LineKind.PLACE))


def _without_usual_lines(job: FailedJob, own: Sequence[BaseJob]) -> FailedJob:
    passed = next((each.diagnosis for each in own if each.passed), None)
    better = prefer_unusual(job.diagnosis, passed) if passed else job.diagnosis
    return job if better is job.diagnosis else replace(job, reading=replace(job.reading, diagnosis=better))


def _by_test(name: str, base: Sequence[BaseJob]) -> dict[str, list[tuple[BaseJob, Cause]]]:
    """The causes that can be witnesses for the job of this name, its own first. Those in no test are under ""."""
    shards = fellow_shards(name, [each.name for each in base])
    failed = [job for job in base if job.name in shards and not job.passed]
    found: dict[str, list[tuple[BaseJob, Cause]]] = {}
    for job in sorted(failed, key=lambda job: job.name != name):
        for cause in job.diagnosis.causes:
            if cause.is_comparable and (cause.tests or job.name == name):
                for test in cause.tests or ("",):
                    found.setdefault(test, []).append((job, cause))
    return found
