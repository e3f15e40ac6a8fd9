"""Has the failed jobs judged, asking for no more evidence than their verdicts need."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.ci.checks import Check, Checks, FailedCheck, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import Lookup
from bot.diagnosis.result import Basis
from bot.review.context import BestEffort
from bot.review.evidence.base import base_jobs
from bot.review.evidence.elsewhere import other_pulls
from bot.review.evidence.flaky import recoveries
from bot.review.evidence.green import GreenBuilds, skipped_in
from bot.review.evidence.recent_runs import recall
from bot.review.history import Observer
from bot.review.logs import LogReader
from bot.rules.wildcard import matches_any
from bot.verdicts.base import BaseJob, Comparison, is_a_false_gate
from bot.verdicts.change import Change
from bot.verdicts.commit import Cancellation
from bot.verdicts.elsewhere import OtherPulls
from bot.verdicts.flaky import Flakes, Recovery, possible_flakes
from bot.verdicts.job import CaseKey, FailedJob
from bot.verdicts.judge import Evidence, judge
from bot.verdicts.model import Gap, Judgement, Kind, NotRun, Omission
from bot.verdicts.repeats import Repeats
from bot.verdicts.skipped import usually_run

_MOST_GREEN_LOGS = 8
_WITNESSES = {
    "the base branch's checks": Gap.BASE_UNHEARD,
    "the changed files": Gap.FILES_UNHEARD,
    "recent runs": Gap.HISTORY_UNHEARD,
    "the history of flakes": Gap.HISTORY_UNHEARD,
    "other pull requests": Gap.OTHERS_UNHEARD,
}


class Weighed(NamedTuple):
    judgements: list[Judgement]
    failures: list[FailedCheck]
    """In the same order. They include each gate that has turned out to be none."""
    skipped: list[NotRun]


@dataclass(frozen=True, kw_only=True)
class Weighing:
    lookup: Lookup
    reader: LogReader
    observer: Observer
    checks: Checks
    unstable_jobs: Sequence[str]
    has_ended: bool
    change: Change | None
    """None if GitHub would not say. Then nothing can speak against a flake, so none is called one."""
    attempt: BestEffort

    async def weigh(self, failures: Sequence[FailedCheck], gates: Sequence[FailedCheck], evidence: Evidence) -> Weighed:
        bases = await self._compare(failures)
        judgements = [judge(base, evidence) for base in bases]
        if any(each.verdict.kind is Kind.ON_BASE for job in judgements for each in job.findings):
            false_gates = [gate for gate in gates if await self._is_false(gate, failures)]
            failures, bases = [*failures, *false_gates], [*bases, *await self._compare(false_gates)]
            judgements += (judge(base, evidence) for base in bases[len(judgements) :])
        failures = [FailedCheck(base.job, each.check) for base, each in zip(bases, failures, strict=True)]
        fuller = await self._with_history(evidence, failures, judgements)
        unheard = [gap for what, gap in _WITNESSES.items() if what in self.attempt.unanswered]
        if fuller or unheard:
            evidence = replace(fuller or evidence, unheard=unheard)
            judgements = [judge(base, evidence) for base in bases]
        if not (self.has_ended and all(each.is_excused for each in judgements)):
            return Weighed(judgements, failures, [])
        builds = {key: self._green_builds(key) for key in dict.fromkeys(_build_of(check) for _, check in failures)}
        skipped = await self._skipped(builds.values(), failures)
        # A log that looks whole may still lack a later command. The unproved go first: they have no other proof.
        counted = [index for index, each in enumerate(judgements) if not each.job.unstable]
        counted.sort(key=lambda index: not judgements[index].not_run)
        if skipped:  # The change is untested whatever the logs show.
            counted = []
        for index in counted[:_MOST_GREEN_LOGS]:
            job, check = failures[index]
            log = builds[_build_of(check)].log_of(check, job.name, of_any_branch=bool(judgements[index].not_run))
            green = await self.attempt("the last green log", log)
            judgements[index] = judge(bases[index], evidence, green)
        for index, (_, check) in enumerate(failures):
            if check.is_a_report:
                judgements[index] = replace(judgements[index], not_run=())
        return Weighed(judgements, failures, skipped)

    async def _with_history(
        self, evidence: Evidence, failures: Sequence[FailedCheck], judgements: Sequence[Judgement]
    ) -> Evidence | None:
        """None if it adds nothing."""
        still_open = [each for each, judgement in zip(failures, judgements, strict=True) if not judgement.is_excused]
        found: dict[CaseKey, Recovery] = {}
        elsewhere = OtherPulls()
        if still_open and self.change and self.reader.policy.quote_logs:
            found = await self._recoveries(still_open, self.change)
            others = other_pulls(self.reader, self.lookup.subject, still_open, self.change)
            elsewhere = await self.attempt("other pull requests", others) or elsewhere
        accidents = [check for job, check in failures if _may_be_an_accident(job, found)]
        if not (accidents or elsewhere.shared):
            return None
        repeats = await self._repeats(accidents, failures)
        # No failure is called flaky if the case against it cannot be heard.
        if repeats is None or self.change is None:
            return replace(evidence, elsewhere=elsewhere, repeats=repeats or Repeats())
        flakes = Flakes(recoveries=found, repeats=repeats, change=self.change)
        return replace(evidence, flakes=flakes, elsewhere=elsewhere, repeats=repeats)

    async def _recoveries(self, still_open: Sequence[FailedCheck], change: Change) -> dict[CaseKey, Recovery]:
        subject, jobs = self.lookup.subject, [job for job, _ in still_open]
        if not self.reader.memory.is_lasting:
            ours = [check for job, check in still_open if possible_flakes([job])]
            await self.attempt("recent runs", recall(self.reader, self.observer, subject, ours))
        found = recoveries(self.reader, self.observer.seen, subject, jobs, change)
        return await self.attempt("the history of flakes", found) or {}

    async def _repeats(self, accidents: Sequence[Check], failures: Sequence[FailedCheck]) -> Repeats | None:
        subject = self.lookup.subject
        pushed = accidents if subject.pull and not subject.is_in_queue else []
        attempts = await self.attempt("earlier attempts", self.observer.earlier_tries(accidents))
        pushes = await self.attempt("earlier pushes", self.observer.earlier_pushes(pushed))
        if attempts is None or pushes is None or not all(map(_shows_how_it_failed, attempts)):
            return None
        passed = {check.name for check in self.checks.that(State.PASSED)}
        jobs = [job for job, _ in failures]
        return Repeats(failed_jobs=jobs, passed_jobs=passed, earlier_attempts=attempts, earlier_pushes=pushes)

    def _green_builds(self, build: object) -> GreenBuilds:
        return GreenBuilds(self.reader, [check for check in self.checks.each if _build_of(check) == build])

    async def _skipped(self, builds: Iterable[GreenBuilds], failures: Sequence[FailedCheck]) -> list[NotRun]:
        skipped = []
        for build in builds:
            ours = skipped_in([check for check in build.checks if not self._is_unstable(check)], State.FAILED)
            names = await self.attempt("the last green run", build.usually_run(ours))
            if names is None:
                names = usually_run(ours)
            skipped += [NotRun(Omission.NAMED, name) for name in names]
        counted = [check for job, check in failures if not job.unstable]
        for check in counted:
            if check.skipped_steps is None and not check.is_a_report:
                skipped.append(NotRun(Omission.REST, check.name, is_known=False))
        for check in self.checks.that(State.CANCELLED):
            if counted and not self._is_unstable(check):
                is_fail_fast = check.cancellation is Cancellation.FAIL_FAST
                skipped.append(NotRun(Omission.REST, check.name, needs_only_a_rerun=not is_fail_fast))
        return skipped

    def _is_unstable(self, check: Check) -> bool:
        return matches_any(self.unstable_jobs, check.name)

    async def _compare(self, failures: Sequence[FailedCheck]) -> list[Comparison]:
        builds: dict[object, list[FailedCheck]] = {}
        for each in failures:
            check = each.check
            # Where no log is quoted, no test is named either, and one test's failure would excuse another's.
            if _can_be_judged(each.job) and self.reader.policy.quote_logs:
                builds.setdefault((check.provider, check.run.id if check.run else check.ci), []).append(each)
        answers = await gather_or_cancel(map(self._base_jobs, builds.values()))
        unasked = () if self.reader.policy.quote_logs else None
        bases = {job: answer for failed, answer in zip(builds.values(), answers, strict=True) for job, _ in failed}
        return [Comparison(job, bases.get(job, unasked)) for job, _ in failures]

    async def _base_jobs(self, failed: Sequence[FailedCheck]) -> list[BaseJob]:
        provider = self.reader.context.providers.of(failed[0].check)
        found = base_jobs(self.lookup, provider, self.observer, failed, self.change)
        return await self.attempt("the base branch's checks", found) or []

    async def _is_false(self, gate: FailedCheck, failures: Sequence[FailedCheck]) -> bool:
        others = [each for each in failures if each.check.run is gate.check.run]
        return is_a_false_gate(gate.job, [job for job, _ in others], await self._base_jobs([gate, *others]))


def _may_be_an_accident(job: FailedJob, found: Mapping[CaseKey, Recovery]) -> bool:
    if job.unstable:
        return False
    is_admitted = any(cause.admitted for cause in job.diagnosis.causes)
    return is_admitted or (bool(found) and any(case.flake_key in found for case in job.cases))


def _build_of(check: Check) -> object:
    """Another CI's checks are not told apart by build, which can only make more of them count as skipped."""
    return check.run.id if check.run else check.provider


def _shows_how_it_failed(job: FailedJob) -> bool:
    """A lost runner leaves no log, but says so."""
    return job.reading.problem is None or any(cause.admitted for cause in job.diagnosis.causes)


def _can_be_judged(job: FailedJob) -> bool:
    causes = job.diagnosis.causes
    telling = any(cause.is_comparable or cause.basis in (Basis.TEST_NAME, Basis.GUESS) for cause in causes)
    return telling and not job.unstable and job.reading.problem is None
