"""The part of a repository's config that changes how a log is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from bot.rules.rule import Known, Rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Override:
    """Replaces what a built-in rule says, and leaves its pattern alone."""

    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}

    category: str | None = None
    title: str | None = None
    advice: str | None = None
    reproduce: str | None = None
    known: Known | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """Already validated, and picklable, so that it can travel to another process."""

    rules: tuple[Rule, ...] = ()
    override: Mapping[str, Override] = field(default_factory=dict)
    disable: tuple[str, ...] = ()
    ignore_lines: tuple[str, ...] = ()
    paths: Mapping[str, str] = field(default_factory=dict)
    redact: tuple[str, ...] = ()
    test_command: str | None = None
    quote_logs: bool = True
    """False when the config's redaction patterns are unknown. No text of the log then leaves the diagnosis."""
