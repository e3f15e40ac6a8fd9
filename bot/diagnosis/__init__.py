"""Log bytes and rules in, redacted causes out. No network, no database, no GitHub."""

from bot.diagnosis.engine import diagnose, engine_version
from bot.diagnosis.read.decode import UnreadableLog
from bot.diagnosis.request import FailedPart, Request
from bot.diagnosis.result import Cause, Diagnosis
from bot.rules.policy import Override, Policy

__all__ = [
    "Cause",
    "Diagnosis",
    "FailedPart",
    "Override",
    "Policy",
    "Request",
    "UnreadableLog",
    "diagnose",
    "engine_version",
]
