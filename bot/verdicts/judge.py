"""Is it my change? A wrong "no" lets breakage merge, so an excuse needs a witness, and nothing left over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.diagnosis.compared import ComparedLine, LineKind
from bot.diagnosis.result import Basis, Diagnosis
from bot.verdicts import ran
from bot.verdicts.base import Comparison
from bot.verdicts.change import Change, has_another_command
from bot.verdicts.elsewhere import OtherPulls
from bot.verdicts.environment import moved_between
from bot.verdicts.flaky import Flakes
from bot.verdicts.job import Case, FailedJob
from bot.verdicts.known import KnownFailures
from bot.verdicts.model import Finding, Gap, Judgement, Kind, NotRun, Omission, Verdict
from bot.verdicts.new import proved
from bot.verdicts.repeats import Repeats

_MOST_ACCIDENTS = 2


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """The witnesses other than the base. Each answers a case with an excuse, with why it gives none, or not at all."""

    known: KnownFailures = field(default_factory=KnownFailures)
    flakes: Flakes = field(default_factory=Flakes)
    elsewhere: OtherPulls = field(default_factory=OtherPulls)
    repeats: Repeats = field(default_factory=Repeats)
    change: Change | None = None
    """None where there is no diff."""
    unheard: Sequence[Gap] = ()
    """One for each witness that could not be looked up."""


def judge(base: Comparison, evidence: Evidence | None = None, green: Diagnosis | None = None) -> Judgement:
    """`green` is of the job's last log that passed, which shows what it does when all goes well."""
    job, evidence = base.job, evidence or Evidence()
    alike: dict[tuple[str, Kind, bool, bool], tuple[Finding, list[str]]] = {}
    unseen: set[frozenset[int]] = set()
    moved = moved_between(base.own[0].diagnosis, job.diagnosis, evidence.change) if base.own else ()
    unheard = [gap for gap in evidence.unheard if gap is not Gap.BASE_UNHEARD]
    for case in job.cases:
        verdict = _despite_the_change(_verdict(case, base, evidence), case, base, evidence.change)
        if verdict.kind is Kind.NEW:
            verdict = proved(verdict, case, base.own[0], moved, evidence.change, unheard)
        elif verdict.gap is Gap.NO_BASE_JOB and Gap.BASE_UNHEARD in evidence.unheard:
            verdict = Verdict(gap=Gap.BASE_UNHEARD)
        if verdict.unseen is not None:
            unseen.add(verdict.unseen)
        key = (case.cause.fingerprint, verdict.kind, bool(verdict.fixed_url), verdict.is_loose)
        if key not in alike:
            alike[key] = (Finding(job, case.cause, verdict), [])
        if case.test:
            alike[key][1].append(case.test)
    findings = tuple(finding.narrowed(tuple(tests)) for finding, tests in alike.values())
    not_run = ran.not_run(job, base.own, green)
    if any(finding.verdict.is_loose for finding in findings):
        not_run.append(NotRun(Omission.BEHIND, is_known=False))
    left_over = tuple(line for line in _left_over(job, findings, base) if all(line.line in each for each in unseen))
    return Judgement(job, findings, left_over, base.has_log, base.stand_in, tuple(not_run), moved)


def _verdict(case: Case, base: Comparison, evidence: Evidence) -> Verdict:
    job, cause = case.job, case.cause
    if job.unstable:
        return Verdict(Kind.UNSTABLE)
    witnesses = (evidence.known, base, evidence.flakes, evidence.elsewhere)
    answers = [answer for witness in witnesses if (answer := witness.answer(case))]
    if job.is_counted and job.diagnosis.compared and not job.reading.problem:
        for answer in answers:
            if answer.kind.excuses:
                return answer
    if cause.admitted and job.is_counted:
        return Verdict(gap=Gap.OUTAGE_REPEATS) if _repeats(case, evidence.repeats) else Verdict(Kind.INFRASTRUCTURE)
    if cause.category == "infrastructure":
        return Verdict(gap=Gap.LOOKS_LIKE_OUTAGE)
    if job.reading.problem:
        return Verdict(gap=Gap.NO_LOG)
    return _unexcused(case, base, answers)


def _despite_the_change(verdict: Verdict, case: Case, base: Comparison, change: Change | None) -> Verdict:
    """The verdict, unless it is an excuse for what the author wrote."""
    if not verdict.kind.excuses or verdict.kind is Kind.UNSTABLE:
        return verdict
    if verdict.kind is Kind.INFRASTRUCTURE:
        is_edited = change.edits_command_of(case.job) if change else None
        if is_edited or (is_edited is None and has_another_command(case.job, (each.diagnosis for each in base.own))):
            return Verdict(gap=Gap.OUTAGE_IN_EDITED_STEP)
    if change and change.adds_the_failing_line(case):
        return Verdict(gap=Gap.ON_AN_ADDED_LINE, stand_in=verdict.stand_in)
    could_hide = change.could_hide_in(case) if change else base.needs_the_diff(case)
    return replace(verdict, is_loose=True) if could_hide else verdict


def _repeats(case: Case, repeats: Repeats) -> bool:
    """A change that starves the runner loses it every time. A service that is down is so for every leg at once."""
    if repeats.attempts(case) + repeats.pushes(case) - 1 > _MOST_ACCIDENTS:
        return True
    return case.cause.rule.endswith("-lost") and repeats.legs(case) > _MOST_ACCIDENTS


def _unexcused(case: Case, base: Comparison, answers: Sequence[Verdict]) -> Verdict:
    """New, or else why there is no verdict."""
    for answer in answers:
        if answer.gap and answer.gap.withholds_new:
            return answer
    objection = next((answer.gap for answer in answers if answer.gap), None)
    basis = case.cause.basis
    is_named = case.cause.is_comparable or basis is Basis.GUESS or (basis is Basis.TEST_NAME and case.test)
    if is_named and not any(answer.kind.excuses for answer in answers) and (new := base.passes(case.test)):
        return replace(new, gap=objection)
    if not base.was_looked_up:
        return Verdict()
    if not case.job.is_counted:
        return Verdict(gap=Gap.TOO_MANY, stand_in=base.stand_in)
    if not case.cause.is_comparable:
        return Verdict(gap=Gap.UNSURE, stand_in=base.stand_in)
    return Verdict(gap=objection or base.gap(case), stand_in=base.stand_in)


def _left_over(job: FailedJob, findings: Sequence[Finding], base: Comparison) -> Iterator[ComparedLine]:
    """The lines that neither the base nor any of the job's causes accounts for."""
    verdicts = {(each.cause.fingerprint, test): each.verdict for each in findings for test in each.cause.tests or ("",)}
    # A cause that the base has too brought about only the echoes that it did there.
    own = {each.cause.fingerprint for each in findings if each.verdict.kind is not Kind.ON_BASE}
    in_the_log = {key for step in job.diagnosis.steps for key in step.causes}
    steps = {
        index for index, step in enumerate(job.diagnosis.steps) if own.intersection(step.causes) or own - in_the_log
    }
    for line in base.unseen:
        verdict = verdicts.get((line.cause, line.test))
        if verdict:
            is_unclaimed = line.kind is LineKind.SEQUEL and verdict.kind is Kind.KNOWN
            is_accounted_for = not is_unclaimed and verdict.gap is not Gap.DIFFERS
        elif line.kind in (LineKind.LAST_WORD, LineKind.CHATTER):  # Only a change in these says anything.
            is_accounted_for = not base.has_log or (bool(line.test) and not base.ran(line.test))
        else:
            is_accounted_for = line.step in steps and (line.kind is LineKind.ECHO or bool(line.test and not line.cause))
        if not is_accounted_for:
            yield line
