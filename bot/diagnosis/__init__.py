"""Log bytes and rules in, redacted causes out. No network, no database, no GitHub."""

from bot.diagnosis.engine import diagnose, engine_version
from bot.diagnosis.source import UnreadableLog

__all__ = ["UnreadableLog", "diagnose", "engine_version"]
