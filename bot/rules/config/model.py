"""A repository's config. Plain dataclasses, like the rules, so that using one does not import pydantic."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from bot.rules.policy import Override, Policy
from bot.rules.rule import Rule
from bot.rules.wildcard import matches_any

_STRICT = {"extra": "forbid", "use_attribute_docstrings": True}


class WhenGreen(StrEnum):
    SHRINK = "shrink"
    DELETE = "delete"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ignore:
    __pydantic_config__: ClassVar[Any] = _STRICT

    jobs: tuple[str, ...] = ()
    """Jobs to leave out altogether. `*` is the only wildcard."""
    lines: tuple[str, ...] = ()
    """RE2 patterns for log lines that are never a cause."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Unstable:
    __pydantic_config__: ClassVar[Any] = _STRICT

    jobs: tuple[str, ...] = ()
    """Jobs that are diagnosed and folded, but are not counted and never start a comment."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CommentOptions:
    __pydantic_config__: ClassVar[Any] = _STRICT

    when_green: WhenGreen = WhenGreen.SHRINK
    """Once everything has passed, `shrink` the comment to one line, or `delete` it."""
    open_causes: int = 3
    """How many causes are shown open. The others are folded."""
    footer: str | None = None
    """Markdown for the end of the comment."""
    replace_on_new_cause: bool = False
    """Post the comment anew when a new cause appears, at most once per commit, since an edit notifies nobody."""
    dry_run: bool = False
    """Write the comment to the App's log instead of posting it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Skip:
    __pydantic_config__: ClassVar[Any] = _STRICT

    drafts: bool = False
    """Say nothing on draft pull requests."""
    labels: tuple[str, ...] = ()
    """Say nothing on pull requests with such a label. `*` is the only wildcard."""
    authors: tuple[str, ...] = ()
    """Say nothing on pull requests by such a login, such as `dependabot[bot]`."""
    branches: tuple[str, ...] = ()
    """Say nothing on pull requests into such a branch."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Retry:
    __pydantic_config__: ClassVar[Any] = _STRICT

    categories: tuple[str, ...] = ()
    """Causes of these categories qualify."""
    rules: tuple[str, ...] = ()
    """Causes named by these rules qualify."""
    flaky: bool = False
    """Causes with the verdict "flaky" qualify."""
    max_attempt: int = 2
    """The highest `run_attempt` that an automatic retry may start: 2 allows one retry."""


@dataclass(frozen=True, kw_only=True)
class Config:
    __pydantic_config__: ClassVar[Any] = _STRICT

    extends: str | None = None
    """Another repository of the same owner, whose config this one builds on: `REPO` or `OWNER/REPO`."""
    rules: tuple[Rule, ...] = ()
    """The repository's own rules, which outrank the built-in ones."""
    override: Mapping[str, Override] = field(default_factory=dict)
    """Changes to what built-in rules say, by rule id."""
    disable: tuple[str, ...] = ()
    """Built-in rules (`pack/name`) or whole packs (`pack`) to turn off, or rules of the config that this extends."""
    ignore: Ignore = Ignore()
    """Jobs and log lines to leave out."""
    unstable: Unstable = Unstable()
    """Jobs that are allowed to fail."""
    paths: Mapping[str, str] = field(default_factory=dict)
    """Installed code that is the repository's own: the start of a path in the logs, and the folder it stands for."""
    redact: tuple[str, ...] = ()
    """RE2 patterns for secrets to hide, beyond the built-in ones."""
    test_command: str | None = None
    """How this repository runs one test from its root, as in `bin/test {test}`. The name is shell-quoted."""
    fallback_branch: str | None = None
    """What a stacked pull request is weighed against if its parent has no run, in place of the default branch."""
    comment: CommentOptions = CommentOptions()
    """How the comment looks and behaves."""
    skip: Skip = Skip()
    """Pull requests that get no comment."""
    retry: Retry = Retry()
    """Re-run the failed jobs of a finished run when every cause in it qualifies."""

    @cached_property
    def known_tests(self) -> tuple[Rule, ...]:
        """The rules with no pattern, which only name tests as known."""
        return tuple(rule for rule in self.rules if rule.match is None and rule.contains is None)

    def known_tests_on(self, branch: str | None) -> tuple[Rule, ...]:
        return tuple(r for r in self.known_tests if branch is None or not r.branches or matches_any(r.branches, branch))

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            rules=tuple(rule for rule in self.rules if rule not in self.known_tests),
            override=self.override,
            disable=self.disable,
            ignore_lines=self.ignore.lines,
            paths=self.paths,
            redact=self.redact,
            test_command=self.test_command,
        )


def digest(policy: Policy) -> str:
    """The same in every process for the same rules, so it can key a stored diagnosis."""
    return hashlib.sha256(ascii(policy).encode()).hexdigest()[:32]
