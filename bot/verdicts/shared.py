"""Which failures other pull requests can be witnesses of."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bot.diagnosis.compared import LineKind
from bot.diagnosis.describe.fingerprint import digest
from bot.diagnosis.result import Cause
from bot.report.model import FailedJob
from bot.verdicts.flakes import is_about_the_pull, touches

_MANIFEST = re.compile(
    r"(?i)(?:^|/)(?:[\w.-]*(?:lock|requirements)[\w.-]*|package\.json|pyproject\.toml|go\.(?:mod|sum)|Cargo\.toml|Gemfile"
    r"|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|setup\.(?:py|cfg))$"
)

_PROSE = re.compile(r"(?i)\.(?:md|rst|adoc)$|(?:^|/)(?:change(?:s|log)|news|history|authors)(?:\.txt)?$")


class JobFailure(NamedTuple):
    """One error, in one test of one job."""

    signature: str
    test: str
    job: str
    ci: str

    @classmethod
    def of(cls, job: FailedJob, cause: Cause, test: str) -> "JobFailure":
        """A test may say "models have changed" to each of three authors, so what it prints below that counts too."""
        lines = job.diagnosis.compared.lines if job.diagnosis.compared and test else ()
        said = sorted(
            {line.wording for line in lines if line.test == test and line.kind in (LineKind.ERROR, LineKind.DETAIL)}
        )
        return cls(digest(cause.signature(test), repr(said)), test, job.name, job.ci)


def may_be_shared(cause: Cause, test: str, changed_files: Collection[str]) -> bool:
    """Three authors can each forget a label, a formatter or a lock file, and be told so in the same words."""
    if not cause.is_comparable or any(touches(file, cause, test) for file in changed_files):
        return False
    if cause.category == "dependency":
        return not any(map(_MANIFEST.search, changed_files))
    return is_about_the_code(cause, test)


def is_about_the_code(cause: Cause, test: str) -> bool:
    """As opposed to a check of each pull request's own title, labels or changelog entry."""
    is_in_source = cause.location and cause.category in ("build", "lint") and not _PROSE.search(cause.location.path)
    if test or is_in_source or cause.category in ("dependency", "infrastructure"):
        return True
    names_no_place = cause.location is None and cause.category in ("lint", "test", "runtime")
    return not (names_no_place or is_about_the_pull(cause))


def overlap(one: Collection[str], other: Collection[str]) -> bool:
    """Whether two changes touch one file. Prose does not count, since every change may add to a changelog."""
    return any(not _PROSE.search(file) for file in set(one).intersection(other))
