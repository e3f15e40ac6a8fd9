"""Tells a fault that the CI or a remote service owns up to from one that only looks like an outage."""

import re

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.scan.error import Strength
from bot.rules.policy import Policy

_NEAR = 3
# Loopback, a private address, or a name without a dot, as the job's own containers have.
_OWN_HOST = re.compile(
    rb"(?i)\blocalhost\b|(?<![\w.])(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d{1,3}){2,3}(?![\w.])"
    rb"|\b0\.0\.0\.0\b|\[::1?\]|host\.docker\.internal|(?:https?://(?:[^\s/@]*@)?|\bhost=')[\w-]+(?:[:/'\"\s]|$)"
)


def is_declared(candidate: Candidate, policy: Policy) -> bool:
    """By the repository's config."""
    mark = candidate.failure.marks[0]
    override = policy.override_of(mark.rule.id)
    return candidate.failure.category == "infrastructure" and (mark.own or bool(override and override.category))


def is_admitted(candidate: Candidate, log: Log, script: list[bytes], first: int) -> bool:
    """Never in a test: a change can also break what a test connects to. `first` is the step's first line."""
    failure = candidate.failure
    if candidate.test or failure.category != "infrastructure" or not any(m.rule.admission for m in failure.marks):
        return False
    if failure.strength is Strength.DECISIVE:  # The runner speaks of itself, whatever the step was doing.
        return True
    nearby = [line for _, line in log.walk(failure.line, max(first, failure.start - _NEAR))]
    says_whom = b"://" in log.line(failure.line)
    return not any(map(_OWN_HOST.search, [log.line(failure.line), *([] if says_whom else [*nearby, *script])]))
