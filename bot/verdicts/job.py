"""A failed job, as it comes to be judged."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.diagnosis.compared import LineKind
from bot.diagnosis.describe.fingerprint import digest
from bot.diagnosis.result import Cause, Diagnosis


@dataclass(frozen=True, slots=True, kw_only=True)
class StepRef:
    name: str
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterStep(StepRef):
    """It ran though another had failed, and failed too."""

    fingerprints: tuple[str, ...] = ()
    """Of its causes, if any were found."""


class ScriptKind(StrEnum):
    """What the shell script of the step that failed does."""

    WORKS = "works"  # It runs a program or looks at a file, or is not known.
    IDLES = "idles"  # It only compares, prints and exits.
    READS_RESULTS = "reads-results"  # Likewise, and what it is given is the results of jobs.


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """What came of trying to read one job's log."""

    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    problem: str | None = None
    """Why the log was not read, as in "its log has expired". Any causes then come from what else the check says."""
    cut_to: int | None = None
    """The log was over the size limit, and only this many bytes at its end were read."""
    later_steps: tuple[LaterStep, ...] = ()
    unread_steps: int = 0
    """How many steps failed whose output was not found."""
    checked_out: str | None = None
    """The test merge, whose line numbers the log has."""
    fails_once: bool = False
    """The log is short, and shows no step that failed and was allowed to."""
    script: ScriptKind = ScriptKind.WORKS

    @property
    def unexplained_steps(self) -> list[LaterStep]:
        return [step for step in self.later_steps if not step.fingerprints]

    def with_causes(self, causes: Iterable[Cause]) -> "Reading":
        """Of those that share a fingerprint, the last stands in the place of the first."""
        distinct = tuple({cause.fingerprint: cause for cause in causes}.values())
        return replace(self, diagnosis=replace(self.diagnosis, causes=distinct))


@dataclass(frozen=True, eq=False, kw_only=True)
class FailedJob:
    name: str
    reading: Reading
    ci: str = ""
    """The workflow or the other CI, within which the name means something."""
    workflow: str | None = None
    """Shown only where the name alone would not tell two jobs apart."""
    url: str | None = None
    step: StepRef | None = None
    """The first that failed."""
    unstable: bool = False

    @property
    def label(self) -> str:
        return f"{self.workflow} / {self.name}" if self.workflow else self.name

    @property
    def diagnosis(self) -> Diagnosis:
        return self.reading.diagnosis

    @cached_property
    def cases(self) -> tuple["Case", ...]:
        return tuple(Case(self, cause, test) for cause in self.diagnosis.causes for test in cause.tests or ("",))

    @cached_property
    def is_counted(self) -> bool:
        """Whether all its errors were kept. Of a log with too many, some were never compared."""
        diagnosis, compared = self.diagnosis, self.diagnosis.compared
        if compared is None:
            return not diagnosis.omitted_causes
        if not diagnosis.omitted_causes:
            return compared.is_whole
        # A cause that is not shown gets no verdict, so its lines must answer for it.
        heard = {line.cause for line in compared.lines if line.kind is LineKind.ERROR}
        heard |= {cause.fingerprint for cause in diagnosis.causes}
        return compared.is_whole and all(heard.issuperset(step.causes) for step in diagnosis.steps)

    @cached_property
    def wordings(self) -> dict[str, set[int]]:
        """By test: the lines of its errors."""
        found: dict[str, set[int]] = {}
        for line in self.diagnosis.compared_lines:
            if line.test and line.kind in (LineKind.ERROR, LineKind.DETAIL):
                found.setdefault(line.test, set()).add(line.wording)
        return found

    def step_of(self, cause: Cause) -> StepRef | None:
        return next((step for step in self.reading.later_steps if cause.fingerprint in step.fingerprints), self.step)


class CaseKey(NamedTuple):
    """What two cases have in common if one can be a witness of the other."""

    signature: str
    test: str = ""
    job: str = ""
    ci: str = ""

    def in_any_job(self) -> "CaseKey":
        """A test is the same wherever it runs. An error outside tests is its job's alone."""
        return CaseKey(self.signature, self.test) if self.test else self


@dataclass(frozen=True, eq=False)
class Case:
    """One cause in one test of one job. Each gets a verdict of its own."""

    job: FailedJob
    cause: Cause
    test: str
    """Empty if none is named."""

    @cached_property
    def flake_key(self) -> CaseKey:
        return CaseKey(self.cause.signature(self.test), self.test, self.job.name, self.job.ci).in_any_job()

    @cached_property
    def family(self) -> str:
        """What it has in common with the same kind of error in the same test, whatever the values and the line."""
        kind = re.split(r"[^\w.]", self.cause.message, maxsplit=1)[0]
        return digest(self.cause.rule, kind, self.test or f"{self.job.ci} {self.job.name}")

    @cached_property
    def shared_key(self) -> CaseKey:
        """A test may say "models have changed" to each of three authors, so what it prints below that counts too."""
        said = sorted(self.job.wordings.get(self.test, ()))
        return CaseKey(digest(self.cause.signature(self.test), repr(said)), self.test, self.job.name, self.job.ci)
