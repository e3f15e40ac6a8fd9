"""One log's diagnosis outside a pull request, and its line of JSON."""

import json
from dataclasses import dataclass, field
from typing import Any

from bot.diagnosis.result import Cause, Diagnosis, Match


@dataclass(frozen=True, slots=True)
class ExplainedLog:
    name: str
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    error: str | None = None
    """Why the log could not be read."""


def as_json(log: ExplainedLog, *, with_matches: bool = False) -> str:
    """These fields are public: add to them, and never remove one."""
    diagnosis = log.diagnosis
    fields: dict[str, Any] = {
        "log": log.name,
        "truncated": diagnosis.truncated,
        "flaky": [test.name for test in diagnosis.flaky],
        "causes": [_cause(cause) for cause in diagnosis.causes],
        "omitted_causes": diagnosis.omitted_causes,
        "step": diagnosis.step,
        "warnings": diagnosis.warnings,
    }
    if with_matches:
        fields["matches"] = [_match(match) for match in diagnosis.matches]
    if log.error:
        fields["error"] = log.error
    return json.dumps(fields)


def _cause(cause: Cause) -> dict[str, Any]:
    return {
        "rule": cause.rule,
        "category": cause.category,
        "title": str(cause.title),
        "message": cause.message,
        "line": cause.line,
        "location": str(cause.location) if cause.location else None,
        "tests": cause.tests,
        "ranks": cause.ranks,
        "reproduce": cause.reproduce,
        "advice": str(cause.advice) if cause.advice else None,
        "fingerprint": cause.fingerprint,
        "excerpt": [{"line": line.number, "text": line.text} for line in cause.excerpt],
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
