"""A log other than the base's in which a failure was seen: a flake's, or another pull request's."""

from dataclasses import replace

from bot.diagnosis.result import Diagnosis
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import Case, FailedJob
from bot.verdicts.model import Verdict


class WitnessLog:
    def __init__(self, diagnosis: Diagnosis) -> None:
        self._diagnosis = diagnosis
        self._retried = {test.name for test in diagnosis.flaky}
        self._compared: dict[FailedJob, tuple[Comparison, frozenset[int]]] = {}

    def support(self, case: Case, verdict: Verdict) -> Verdict | None:
        """The verdict, if this log has the failure line for line as the base's would have to."""
        if case.test in self._retried:  # A runner prints too little of a try that it repeats to compare more.
            return verdict
        job = case.job
        if job not in self._compared:
            comparison = Comparison(job, [BaseJob(name=job.name, url=None, passed=False, diagnosis=self._diagnosis)])
            self._compared[job] = comparison, frozenset(line.line for line in comparison.unseen)
        comparison, unseen = self._compared[job]
        answer = comparison.answer(case)
        if answer is None or not answer.kind.excuses:
            return None
        return replace(verdict, unseen=unseen, is_loose=answer.is_loose)
