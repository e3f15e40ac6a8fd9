"""What the author changed, and whether a failure lies in it."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator

from bot.diagnosis.names import parts_of
from bot.diagnosis.result import Cause, Location
from bot.rules.rule import meaning_of
from bot.rules.terms import MANIFEST
from bot.verdicts.diff import DiffLine, FileDiff
from bot.verdicts.job import Case, FailedJob

PROSE = re.compile(r"(?i)\.(?:md|rst|adoc)$|(?:^|/)(?:change(?:s|log)|news|history|authors)(?:\.txt)?$")
_NAME = re.compile(r"[\w.-]+")
_WORD_END = re.compile(r"\w\b")
_LONGEST_NAME = 255


class Change:
    """Its files are indexed, so that a question takes no longer for 3,000 of them than for three."""

    def __init__(self, diffs: Iterable[FileDiff] = ()) -> None:
        self.diffs = {each.path: each for each in diffs}
        self.renames = {each.renamed_from: path for path, each in self.diffs.items() if each.renamed_from}
        self.files = frozenset(self.diffs)
        self._endings = {ending for file in self.files for ending in _endings(file)}
        self._names = {name for file in self.files for name in _NAME.findall(posixpath.basename(file))[-1:]}
        self._test_modules = {posixpath.basename(f).partition(".")[0] for f in self.files if "test" in f.lower()}
        self._quoted: dict[tuple[FailedJob, str], bool] = {}

    @property
    def is_only_prose(self) -> bool:
        return bool(self.files) and all(map(PROSE.search, (*self.files, *self.renames)))

    def manifest_lines(self) -> Iterator[DiffLine]:
        """What it adds to manifests and lock files, or removes. A file with no patch gives nothing."""
        hunks = (hunk for path, each in self.diffs.items() if MANIFEST.search(path) for hunk in each.hunks)
        return (line for hunk in hunks for line in hunk.lines if line.sign != " ")

    def adds(self, location: Location) -> bool:
        """Whether it adds this line, given by the repository's path and the head's number."""
        return location.path in self.diffs and location.line in self.diffs[location.path].added

    def touches(self, case: Case) -> bool:
        """Whether it changes the file that the case fails in, or its test's."""
        if case.cause.location and self._has(case.cause.location.path):
            return True
        if not case.test:
            return False
        # A test's name may give only its module or class.
        is_its_module = not self._test_modules.isdisjoint(parts_of(case.test)[:-1])
        return is_its_module or self._is_named_in(case.test) or self._is_quoted_by(case)

    def _has(self, logged: str) -> bool:
        """Tools give a path from wherever they run."""
        return logged in self._endings or not self.files.isdisjoint(_endings(logged))

    def _is_quoted_by(self, case: Case) -> bool:
        cause, key = case.cause, (case.job, case.cause.fingerprint)
        if key not in self._quoted:
            texts = [cause.reproduce or "", *(line.text for line in cause.excerpt)]
            self._quoted[key] = any(map(self._is_named_in, texts))
        return self._quoted[key]

    def _is_named_in(self, text: str) -> bool:
        words = (word[:_LONGEST_NAME] for word in _NAME.findall(text))
        return any(word[: end.end()] in self._names for word in words for end in _WORD_END.finditer(word))


def is_about_the_code(cause: Cause, test: str) -> bool:
    """As opposed to a check of each pull request's own title, labels or changelog entry."""
    meaning = meaning_of(cause.category)
    is_in_source = cause.location and meaning.lists_many and not PROSE.search(cause.location.path)
    if test or is_in_source or meaning.from_outside:
        return True
    names_no_place = cause.location is None and cause.category in ("lint", "test", "runtime")
    return not (names_no_place or cause.is_about_the_pull)


def overlap(one: Collection[str], other: Collection[str]) -> bool:
    """Whether two changes touch one file. Prose does not count, since every change may add to a changelog."""
    return any(not PROSE.search(file) for file in set(one).intersection(other))


def _endings(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))
