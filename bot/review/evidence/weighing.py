"""Has the failed jobs judged, asking for no more evidence than their verdicts need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ci.checks import Check, Checks, FailedCheck, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import Lookup
from bot.diagnosis.result import Basis
from bot.review.context import BestEffort
from bot.review.evidence.base import base_jobs
from bot.review.evidence.elsewhere import other_pulls
from bot.review.evidence.flaky import recoveries
from bot.review.evidence.recent_runs import recall
from bot.review.history import Observer
from bot.review.logs import LogReader
from bot.verdicts.base import BaseJob, Comparison, is_a_false_gate
from bot.verdicts.change import Change
from bot.verdicts.elsewhere import OtherPulls
from bot.verdicts.flaky import Flakes, possible_flakes
from bot.verdicts.job import FailedJob
from bot.verdicts.judge import Evidence, judge
from bot.verdicts.model import Judgement, Kind


@dataclass(frozen=True, kw_only=True)
class Weighing:
    lookup: Lookup
    reader: LogReader
    observer: Observer
    checks: Checks
    change: Change | None
    """None if GitHub would not say. Then nothing can speak against a flake, so none is called one."""
    attempt: BestEffort

    async def judged(
        self, failures: Sequence[FailedCheck], gates: Sequence[FailedCheck], evidence: Evidence
    ) -> list[tuple[Judgement, Check]]:
        """A judgement, with its check, of each failure and of each gate that turns out to be none."""
        bases = await self._compare(failures)
        judgements = [judge(base, evidence) for base in bases]
        if any(each.verdict.kind is Kind.ON_BASE for job in judgements for each in job.findings):
            false_gates = [gate for gate in gates if await self._is_false(gate, failures)]
            failures, bases = [*failures, *false_gates], [*bases, *await self._compare(false_gates)]
            judgements += (judge(base, evidence) for base in bases[len(judgements) :])
        compared = [FailedCheck(base.job, each.check) for base, each in zip(bases, failures, strict=True)]
        still_open = [each for each, judgement in zip(compared, judgements, strict=True) if not judgement.is_excused]
        if still_open and self.change:
            flakes = await self._flakes(still_open, compared, self.change)
            others = other_pulls(self.reader, self.lookup.subject, still_open, self.change)
            elsewhere = await self.attempt("other pull requests", others) or OtherPulls()
            if flakes.recoveries or elsewhere.shared:
                judgements = [judge(base, replace(evidence, flakes=flakes, elsewhere=elsewhere)) for base in bases]
        return [(judgement, each.check) for judgement, each in zip(judgements, failures, strict=True)]

    async def _compare(self, failures: Sequence[FailedCheck]) -> list[Comparison]:
        builds: dict[object, list[FailedCheck]] = {}
        for each in failures:
            check = each.check
            if _can_be_judged(each.job):
                builds.setdefault((check.provider, check.run.id if check.run else check.ci), []).append(each)
        answers = await gather_or_cancel(map(self._base_jobs, builds.values()))
        bases = {job: answer for failed, answer in zip(builds.values(), answers, strict=True) for job, _ in failed}
        return [Comparison(job, bases.get(job, ())) for job, _ in failures]

    async def _base_jobs(self, failed: Sequence[FailedCheck]) -> list[BaseJob]:
        provider = self.reader.context.providers.of(failed[0].check)
        found = base_jobs(self.lookup, provider, self.observer, failed)
        return await self.attempt("the base branch's checks", found) or []

    async def _is_false(self, gate: FailedCheck, failures: Sequence[FailedCheck]) -> bool:
        others = [each for each in failures if each.check.run is gate.check.run]
        return is_a_false_gate(gate.job, [job for job, _ in others], await self._base_jobs([gate, *others]))

    async def _flakes(
        self, still_open: Sequence[FailedCheck], failures: Sequence[FailedCheck], change: Change
    ) -> Flakes:
        """None are known if the case against them cannot be heard."""
        subject, jobs = self.lookup.subject, [job for job, _ in still_open]
        if not self.reader.memory.is_lasting:
            ours = [check for job, check in still_open if possible_flakes([job])]
            await self.attempt("recent runs", recall(self.reader, self.observer, subject, ours))
        found = await self.attempt(
            "the history of flakes", recoveries(self.reader, self.observer.seen, subject, jobs, change)
        )
        if not found:
            return Flakes()
        flaky = [check for job, check in failures if any(case.flake_key in found for case in possible_flakes([job]))]
        earlier = await self.attempt("earlier attempts", self.observer.earlier_tries(flaky))
        if earlier is None or not all(map(_shows_how_it_failed, earlier)):
            return Flakes()
        return Flakes(
            recoveries=found,
            failed_jobs=[job for job, _ in failures],
            passed_jobs={check.name for check in self.checks.that(State.PASSED)},
            earlier_attempts=earlier,
            change=change,
        )


def _shows_how_it_failed(job: FailedJob) -> bool:
    """A lost runner leaves no log, but says so."""
    return job.reading.problem is None or any(cause.admitted for cause in job.diagnosis.causes)


def _can_be_judged(job: FailedJob) -> bool:
    causes = job.diagnosis.causes
    telling = any(cause.is_comparable or cause.basis in (Basis.TEST_NAME, Basis.GUESS) for cause in causes)
    return telling and not job.unstable and job.reading.problem is None
