"""What the caller knows about a log, and wants to learn from it."""

import datetime
import os
from dataclasses import dataclass
from typing import NamedTuple

PROCESS_SALT = os.urandom(16)

Renames = tuple[tuple[str, str], ...]


class FailedPart(NamedTuple):
    """Of a log that is joined from those of the steps that failed. It runs up to the next one."""

    first_line: int
    script: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    job: str | None = None
    """The job's name, for rules with `jobs`. Where it is unknown, such rules apply."""
    branch: str | None = None
    """The pull request's base branch, for rules with `branches`. Likewise."""
    failed_step: tuple[datetime.datetime, datetime.datetime] | None = None
    """When the step that failed the job started and ended. It tells that step from ones that were allowed to fail."""
    later_failed_steps: tuple[tuple[datetime.datetime, datetime.datetime], ...] = ()
    """The same of the steps that ran although it had failed, and failed too."""
    in_background: bool = False
    """One of these steps ran beside later ones, so the log mixes their lines."""
    failed_parts: tuple[FailedPart, ...] | None = None
    """Empty if the job passed. None leaves it to the log's own marks."""
    truncated: bool = False
    """The caller has only part of the log."""
    renames: Renames = ()
    """Old and new paths. A base's log is read as if it had the new ones, so that it compares with the change's."""
    list_passed: bool = False
    list_matches: bool = False
    causes_only: bool = False
    """Saves the time that only a verdict needs: no `compared`, `loose_end`, `facts`, signatures or runners-up."""
    rule_seconds: float = 10.0
    """The CPU time that a repository's own patterns may take."""
    salt: bytes = PROCESS_SALT
    """Goes into each hash that may cover a secret, so that none can be guessed. Logs to be compared share it."""
