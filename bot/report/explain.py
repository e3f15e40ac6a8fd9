"""One log's diagnosis outside a pull request, and its line of JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, BinaryIO

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.read.archive import logs_in
from bot.diagnosis.request import Request
from bot.diagnosis.result import Cause, Diagnosis, Match
from bot.diagnosis.scan.marks import ERROR_ROLES
from bot.grouping import group_by
from bot.report.headline import headline
from bot.rules.policy import Policy

if TYPE_CHECKING:
    from bot.verdicts.model import Judgement, Moved, NotRun, Verdict
    from bot.verdicts.suspects import Suspect


@dataclass(frozen=True, slots=True)
class ExplainedLog:
    name: str
    job: str
    """The name that the log has as a job in a comment."""
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    error: str | None = None
    """Why the log could not be read."""
    own_rules: tuple[str, ...] = ()
    judgement: "Judgement | None" = None
    """Where it has been weighed."""
    suspects: "Mapping[str, Sequence[Suspect]]" = field(default_factory=dict)
    """By the fingerprints of the causes that are not excused."""

    @property
    def is_named(self) -> bool:
        """It is one job of an archive."""
        return self.name.endswith(f":{self.job}")

    @property
    def has_passed(self) -> bool:
        return not self.error and not self.diagnosis.causes

    @property
    def state(self) -> str:
        """A `CiState`, by the logs alone."""
        if self.has_passed:
            return "passed"
        return self.judgement.state if self.judgement else "failed"

    def verdict_of(self, cause: Cause) -> "Verdict | None":
        """Where its tests' verdicts differ, the least excusing."""
        findings = self.judgement.findings if self.judgement else ()
        verdicts = [each.verdict for each in findings if each.cause.fingerprint == cause.fingerprint]
        return min(verdicts, key=lambda verdict: verdict.kind.excuses, default=None)

    @property
    def outcomes(self) -> list[tuple[str, list[Match]]]:
        """The lines on which one rule met one fate, with that fate in a word. Winners lead, then the author's rules."""
        own = set(self.own_rules)
        ordered = sorted(self.diagnosis.matches, key=lambda m: (not m.won, m.rule not in own, m.line.number))
        groups = group_by(ordered, lambda match: (_fate(match), match.rule, match.outcome))
        return [(fate, group) for (fate, _, _), group in groups.items()]

    @property
    def idle_rules(self) -> list[str]:
        """The repository's rules that are not among the matches, where those were asked for."""
        matched = {match.rule for match in self.diagnosis.matches}
        return [rule for rule in self.own_rules if rule not in matched]


def explain_logs(name: str, file: BinaryIO, policy: Policy, request: Request) -> Iterator[ExplainedLog]:
    """Yields one result for a log, or one for each job of an archive. What cannot be read gets a result too."""
    try:
        for log_name, log in logs_in(name, file):
            # An archive names its jobs. A file's name is only a label, too unsure to switch rules off.
            job = request.job if log_name == name else log_name.removeprefix(f"{name}:")
            try:
                diagnosis = diagnose(log, policy, replace(request, job=job))
                yield ExplainedLog(log_name, job or name, diagnosis, own_rules=tuple(rule.id for rule in policy.rules))
            except UnreadableLog as error:
                yield ExplainedLog(log_name, job or name, error=str(error))
    except UnreadableLog as error:
        yield ExplainedLog(name, request.job or name, error=str(error))


def as_json(log: ExplainedLog, *, with_matches: bool = False) -> str:
    """These fields are public: add to them, and never remove one."""
    diagnosis = log.diagnosis
    fields: dict[str, Any] = {
        "log": log.name,
        "truncated": diagnosis.truncated,
        "flaky": [test.name for test in diagnosis.flaky],
        "causes": [
            cause_fields(cause, log.verdict_of(cause), log.suspects.get(cause.fingerprint, ()))
            for cause in diagnosis.causes
        ],
        "omitted_causes": diagnosis.omitted_causes,
        "step": diagnosis.step,
        "warnings": diagnosis.warnings,
        "state": log.state,
        "excused": log.state == "excused",
        **untested_fields(log.state, log.judgement.not_run if log.judgement else ()),
        "environment": environment_field(log.judgement.moved if log.judgement else ()),
        "left_over": left_over_field(log.judgement) if log.judgement else [],
    }
    if with_matches:
        fields["matches"] = [_match(match) for match in diagnosis.matches]
    if log.error:
        fields["error"] = log.error
    return json.dumps(fields)


def left_over_field(judgement: "Judgement") -> list[dict[str, Any]]:
    return [{"line": each.line, "text": each.text} for each in judgement.lines_to_show]


def environment_field(moved: "Sequence[Moved]") -> list[dict[str, str]]:
    return [{"name": each.name, "base": each.base, "now": each.now} for each in moved]


def untested_fields(state: str, not_run: "Sequence[NotRun]") -> dict[str, Any]:
    if state != "untested":
        return {"not_run": [], "untested": None}
    from bot.report.reasons import name_of_omission, what_did_not_run  # Slow to import, and only a verdict needs it.

    names = (each.name or name_of_omission(each, str) for each in not_run if each.is_known)
    return {"not_run": list(dict.fromkeys(names)), "untested": what_did_not_run(not_run)}


def cause_fields(cause: Cause, verdict: "Verdict | None", suspects: "Sequence[Suspect]") -> dict[str, Any]:
    return {
        "rule": cause.rule,
        "category": cause.category,
        "title": str(cause.title),
        "headline": str(headline(cause)),
        "message": cause.message,
        "line": cause.line,
        "location": str(cause.location) if cause.location else None,
        "locations": [{"location": str(each.location), "count": each.count} for each in cause.locations],
        "suspects": [
            {"path": each.path, "first_line": each.first_line, "last_line": each.last_line, "why": str(each.why)}
            for each in suspects
        ],
        "tests": cause.tests,
        "ranks": cause.ranks,
        "reproduce": cause.reproduce,
        "advice": str(cause.advice) if cause.advice else None,
        "fingerprint": cause.fingerprint,
        "excerpt": [{"line": line.number, "text": line.text} for line in cause.excerpt],
        "verdict": verdict.kind.value if verdict and verdict.kind.value != "undecided" else None,
    }


def _match(match: Match) -> dict[str, Any]:
    return {
        "rule": match.rule,
        "role": match.role,
        "line": match.line.number,
        "text": match.line.text,
        "won": match.won,
        "outcome": match.outcome,
    }


def _fate(match: Match) -> str:
    """A rule that only gives structure, such as a test's name, never competed."""
    if match.won:
        return "won"
    return "lost" if match.role in ERROR_ROLES else "seen"
