"""Is it my change? A wrong "no" lets breakage merge, so an excuse needs a witness, and nothing left over."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.diagnosis.compared import ComparedLine, LineKind
from bot.diagnosis.result import Basis, Cause
from bot.report.model import FailedJob, Finding, Gap, Judgement, Kind, Verdict
from bot.rules.rule import Known, Rule
from bot.rules.wildcard import matches_any
from bot.verdicts.base import Base, BaseJob
from bot.verdicts.flakes import Flake, can_pass_by_itself, flake_of
from bot.verdicts.shared import JobFailure


@dataclass(frozen=True, kw_only=True)
class Evidence:
    today: datetime.date = field(default_factory=lambda: datetime.datetime.now(datetime.UTC).date())
    base: Sequence[BaseJob] | None = None
    """Of the same workflow, or the same CI. None where nobody has looked."""
    flakes: Mapping[Flake, Verdict] = field(default_factory=dict)
    """What has come and gone outside this pull request."""
    elsewhere: Mapping[JobFailure, Verdict] = field(default_factory=dict)
    """What other pull requests show, whether or not that is enough for an excuse."""
    known_tests: Sequence[Rule] = ()
    """The `known` rules that name tests and have no pattern."""
    withdrawn: Mapping[Flake, Gap] = field(default_factory=dict)
    """Flakes that this commit speaks against."""
    lapsed_issues: Collection[str] = ()
    """The issues of `known` rules that can no longer be taken to be open."""


def judge(job: FailedJob, evidence: Evidence) -> Judgement:
    base = Base(job, evidence.base or ())
    findings: list[Finding] = []
    for cause in job.diagnosis.causes:
        alike: dict[tuple[Kind, bool], tuple[Verdict, list[str]]] = {}
        for test in cause.tests or ("",):
            verdict = _verdict(job, cause, test, base, evidence)
            _, tests = alike.setdefault((verdict.kind, bool(verdict.fixed_url)), (verdict, []))
            tests += [test] if test else []
        findings += (Finding(job, cause, verdict).narrowed(tuple(tests)) for verdict, tests in alike.values())
    return Judgement(job, tuple(findings), tuple(_left_over(job, findings, base)), base.has_log, base.stand_in)


def known_as(job: FailedJob, cause: Cause, test: str, known_tests: Sequence[Rule]) -> Known | None:
    """By the rule that matched its error, or by one that only names its test."""
    naming = (rule for rule in known_tests if test and matches_any(rule.tests, test))
    return cause.known or next((r.known for r in naming if not r.jobs or matches_any(r.jobs, job.name)), None)


def _verdict(job: FailedJob, cause: Cause, test: str, base: Base, evidence: Evidence) -> Verdict:
    if job.unstable:
        return Verdict(Kind.UNSTABLE)
    compared = job.diagnosis.compared
    is_counted = not job.diagnosis.omitted_causes and (compared is None or compared.is_whole)
    if is_counted and compared and not job.reading.problem and (excuse := _excuse(job, cause, test, base, evidence)):
        return excuse
    if cause.admitted and is_counted:
        return Verdict(Kind.INFRASTRUCTURE)
    if cause.category == "infrastructure":
        return Verdict(gap=Gap.LOOKS_LIKE_OUTAGE)
    if job.reading.problem:
        return Verdict(gap=Gap.NO_LOG)
    if (shared := evidence.elsewhere.get(JobFailure.of(job, cause, test))) and not shared.kind.excuses:
        return shared
    withdrawn = evidence.withdrawn.get(flake_of(job, cause, test))
    may_be_new = not shared and (cause.is_comparable or (cause.basis is Basis.TEST_NAME and test))
    if may_be_new and (new := base.passes(test)):
        return replace(new, gap=withdrawn)
    if evidence.base is None:
        return Verdict()
    doubt = Gap.TOO_MANY if not is_counted else None if cause.is_comparable else Gap.UNSURE
    return Verdict(gap=doubt or withdrawn or base.gap(cause, test), stand_in=base.stand_in)


def _excuse(job: FailedJob, cause: Cause, test: str, base: Base, evidence: Evidence) -> Verdict | None:
    known = known_as(job, cause, test, evidence.known_tests) if cause.is_comparable or test else None
    if known and known.issue not in evidence.lapsed_issues and evidence.today <= (known.until or evidence.today):
        return Verdict(Kind.KNOWN, known.issue)
    if not cause.is_comparable:
        return None
    if on_base := base.fails_too(cause, test):
        return on_base
    flake = flake_of(job, cause, test)
    if can_pass_by_itself(cause) and flake in evidence.flakes and flake not in evidence.withdrawn:
        return evidence.flakes[flake]
    shared = evidence.elsewhere.get(JobFailure.of(job, cause, test))
    return shared if shared and shared.kind.excuses else None


def _left_over(job: FailedJob, findings: Sequence[Finding], base: Base) -> Iterator[ComparedLine]:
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
