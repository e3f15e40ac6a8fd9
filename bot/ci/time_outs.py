"""The log of a job that was stopped for taking too long does not say so, but it shows where the job was."""

import hashlib
from dataclasses import replace

from bot.diagnosis.result import Basis, Cause, Diagnosis
from bot.rules.phrase import Phrase
from bot.verdicts.job import Reading

_RULE = "unknown/timeout"


def with_time_out(reading: Reading, message: str, said: Diagnosis) -> Reading:
    """`said` is the diagnosis of GitHub's `message`, so that a rule can name the time-out and a config override it."""
    causes = reading.diagnosis.causes
    sure = tuple(cause for cause in causes if cause.basis.is_sure)
    if any(cause.category == "timeout" for cause in sure):
        return reading
    named = next((cause for cause in said.causes if cause.basis is Basis.ERROR and cause.category != "unknown"), None)
    time_out = replace(named or _unnamed(message), line=None, excerpt=())
    if last_words := next((cause for cause in causes if cause not in sure), None):
        time_out = replace(time_out, tests=last_words.tests, excerpt=last_words.excerpt)
    return replace(reading, diagnosis=replace(reading.diagnosis, causes=(*sure, time_out)))


def _unnamed(message: str) -> Cause:
    return Cause(
        rule=_RULE,
        category="timeout",
        title=Phrase("Timed out"),
        message=message,
        fingerprint=hashlib.sha256(_RULE.encode()).hexdigest(),
        basis=Basis.WRAPPER,
    )
