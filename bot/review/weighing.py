"""Gathers the evidence from outside the subject: its base, the repository's history, and other pull requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.ci.checks import Check, Checks, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import Lookup
from bot.diagnosis.compared import LineKind
from bot.diagnosis.result import Basis
from bot.report.model import FailedJob, Gap, Judgement, Verdict
from bot.review.base_branch import base_jobs
from bot.review.best_effort import BestEffort
from bot.review.elsewhere import shared_verdicts
from bot.review.failed_jobs import Failures
from bot.review.flaky_history import flaky_verdicts
from bot.review.history import HistoryRecorder
from bot.review.logs import LogReader
from bot.review.recent_runs import recall
from bot.verdicts.base import BaseJob
from bot.verdicts.flakes import CaseAgainst, Flake, flakes_in
from bot.verdicts.judge import Evidence, judge

_MOST_READ_AGAIN = 3  # Each costs a call.

_Bases = Mapping[FailedJob, list[BaseJob]]


@dataclass(frozen=True)
class Weighing:
    lookup: Lookup
    reader: LogReader
    checks: Checks
    changed_files: list[str] | None
    """None if GitHub would not say. Then nothing can speak against a flake, so none is called one."""
    attempt: BestEffort

    async def judge(self, failures: Failures, evidence: Evidence) -> tuple[tuple[Judgement, ...], Failures]:
        bases = await self._bases(failures)
        failures, bases = await self._without_usual_lines(failures, bases)

        def judged(evidence: Evidence) -> tuple[Judgement, ...]:
            return tuple(judge(job, replace(evidence, base=bases.get(job, ()))) for job in failures)

        unexcused = {each.job: failures[each.job] for each in judged(evidence) if not each.is_excused}
        if not unexcused or self.changed_files is None:
            return judged(evidence), failures
        repo, subject, memory = self.lookup.repo, self.lookup.subject, self.reader.memory
        if not memory.is_lasting:
            ours = [check for job, check in unexcused.items() if any(flakes_in(job))]
            await self.attempt("recent runs", recall(repo, subject, HistoryRecorder(self.reader), memory, ours))
        history = flaky_verdicts(repo, memory, subject, unexcused, self.changed_files)
        flakes = await self.attempt("the history of flakes", history) or {}
        if (withdrawn := await self._withdrawn(failures, flakes)) is not None:
            evidence = replace(evidence, flakes=flakes, withdrawn=withdrawn)
        others = shared_verdicts(repo, memory, subject, unexcused, self.changed_files)
        return judged(replace(evidence, elsewhere=await self.attempt("other pull requests", others) or {})), failures

    async def impostors(self, gates: Failures, failures: Failures) -> Failures:
        """A job that passed on the base, while all the others that fail here failed there, does not answer for them."""
        found: Failures = {}
        for gate, check in gates.items():
            others = [(job, other) for job, other in failures.items() if other.run is check.run]
            provider, recorder = self.reader.context.providers.of(check), HistoryRecorder(self.reader)
            asked = base_jobs(self.lookup, provider, recorder, [(gate, check), *others])
            base = await self.attempt("the base branch's checks", asked) or []
            failed = {each.name for each in base if not (each.passed or each.running)}
            if (
                any(each.name == gate.name and each.passed for each in base)
                and {job.name for job, _ in others} <= failed
            ):
                found[gate] = check
        return found

    async def _bases(self, failures: Failures) -> _Bases:
        builds: dict[object, list[tuple[FailedJob, Check]]] = {}
        for job, check in failures.items():
            if _can_be_judged(job):
                builds.setdefault((check.provider, check.run.id if check.run else check.ci), []).append((job, check))

        async def ask(failed: Sequence[tuple[FailedJob, Check]]) -> list[BaseJob]:
            provider = self.reader.context.providers.of(failed[0][1])
            found = base_jobs(self.lookup, provider, HistoryRecorder(self.reader), failed)
            return await self.attempt("the base branch's checks", found) or []

        answers = await gather_or_cancel(map(ask, builds.values()))
        return {job: answer for failed, answer in zip(builds.values(), answers, strict=True) for job, _ in failed}

    async def _without_usual_lines(self, failures: Failures, bases: _Bases) -> tuple[Failures, _Bases]:
        """A line that the job also prints when it passes is not why it failed, so such a log is read again."""
        usual = {job: lines for job in failures if (lines := _usual_lines(job, bases.get(job, ())))}
        better: dict[FailedJob, FailedJob] = {}
        for job, lines in list(usual.items())[:_MOST_READ_AGAIN]:
            reading = (await self.reader.read(failures[job], usual_lines=lines)).get(job.name)
            better[job] = replace(job, reading=reading) if reading and not reading.problem else job
        return {better.get(job, job): check for job, check in failures.items()}, {
            better.get(job, job): base for job, base in bases.items()
        }

    async def _withdrawn(self, failures: Failures, flakes: Mapping[Flake, Verdict]) -> dict[Flake, Gap] | None:
        """None if the case against them cannot be heard."""
        suspects = [check for job, check in failures.items() if any(flake in flakes for flake, _ in flakes_in(job))]
        earlier = await self.attempt("earlier attempts", HistoryRecorder(self.reader).earlier_tries(suspects))
        if earlier is None or any(map(_is_unknown, earlier)):
            return None
        passed = {check.name for check in self.checks.that(State.PASSED)}
        files = self.changed_files or []
        case = CaseAgainst(jobs=list(failures), passed_jobs=passed, earlier_attempts=earlier, changed_files=files)
        return case.withdrawn(flakes)


def _is_unknown(job: FailedJob) -> bool:
    """How it failed. A lost runner leaves no log, but is known."""
    return job.reading.problem is not None and not any(cause.admitted for cause in job.diagnosis.causes)


def _can_be_judged(job: FailedJob) -> bool:
    causes = job.diagnosis.causes
    telling = any(cause.is_comparable or cause.basis in (Basis.TEST_NAME, Basis.GUESS) for cause in causes)
    return telling and not job.unstable and job.reading.problem is None


def _usual_lines(job: FailedJob, base: Sequence[BaseJob]) -> frozenset[int]:
    """Those of the job on the base, if it passed there and printed the line that has been named as a cause."""
    ours = job.diagnosis.compared
    theirs = next((each.diagnosis.compared for each in base if each.name == job.name and each.passed), None)
    if not (ours and theirs):
        return frozenset()
    named = {cause.line for cause in job.diagnosis.causes if not cause.tests}
    is_usual = any(e.kind is LineKind.ERROR and e.line in named and e.shape in theirs.ordinary for e in ours.lines)
    return theirs.ordinary if is_usual else frozenset()
