"""Marks the lines that rules match, where their neighbours fit too."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.diagnosis.log.lines import Log
from bot.diagnosis.scan.matching import Captures, Hit, LineMatcher, Precedence, precedence_of
from bot.rules.phrase import PLACEHOLDER
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import RuleSet

ERROR_ROLES = frozenset({Role.CAUSE, Role.WRAPPER, Role.SYMPTOM, Role.NOISE})
# Where a line matches several, the earliest counts: a line may both start a test and give its result.
TEST_ROLES = (Role.TEST_RETRY, Role.TEST_REPORT, Role.TEST_FAIL, Role.TEST_SKIP, Role.TEST_PASS, Role.TEST_START)
_MOST_REMEMBERED = 10_000
_SHORT_LOOK = 5
_QUIET_PAGES = 8


@dataclass(slots=True, eq=False)
class Mark:
    rule: Rule
    own: bool
    """The rule is the repository's."""
    number: int
    """The line that matched."""
    line: int
    """The line of the message, which `followed_by` or `preceded_by` may have found."""
    captures: Captures
    precedence: Precedence = ()
    outcome: str | None = None
    """Why it lost, if it did."""

    @property
    def pack(self) -> str:
        """Each of a repository's rules stands alone."""
        return self.rule.id.partition("/")[0]

    @property
    def test(self) -> str | None:
        if self.rule.name is None:
            return self.captures.get("test")
        return PLACEHOLDER.sub(lambda hole: self.captures.get(hole[1], ""), self.rule.name).strip() or None


class Marker:
    def __init__(self, log: Log, rules: RuleSet) -> None:
        self._log = log
        self.rules = rules
        self._lines = LineMatcher(rules)
        self._apart = functools.cache(lambda role: LineMatcher(rules, role.search))
        self._looked_ahead: dict[tuple[int, bytes], tuple[int, int, Captures | None]] = {}

    def marks(
        self,
        first: int,
        last: int,
        wanted: Callable[[tuple[Hit, ...], int], bool] = lambda *_: True,
        wants_noise: Callable[[int], bool] = lambda _: True,
    ) -> Iterator[tuple[int, list[Mark]]]:
        """Each marked line's number, with its marks.

        `wanted` saves the cost of those that can change nothing. `wants_noise` is asked with each page's last line.
        After some pages of mere progress more are likely, so the next is first searched whole, to be skipped.
        """
        quiet_pages = 0
        for page in self._log.pages(first, last):
            skipped = max(0, first - page.first_line)
            lines = page.lines[skipped : last - page.first_line + 1]
            may_skip = not page.flagged and not wants_noise(page.last_line)
            if may_skip and quiet_pages >= _QUIET_PAGES and all(map(is_plain_noise, self.rules.matching_any(lines))):
                continue
            found = self._lines.hits(lines)
            if may_skip and all(is_plain_noise(hit.rule) for hits in filter(None, found) for hit in hits):
                quiet_pages += 1
                continue
            quiet_pages = 0
            for position in (index - skipped for index in page.flagged if 0 <= index - skipped < len(lines)):
                found[position] = self._lines.flagged_hits(lines[position])
            for number, hits in itertools.compress(enumerate(found, page.first_line + skipped), found):
                if wanted(hits, number) and (marks := self._in_context(hits, number)):
                    yield number, marks

    def frames(self, lines: list[tuple[int, bytes]]) -> list[Mark]:
        """The stack frames among these lines, in the order given."""
        return self.of_role(Role.FRAME, lines)

    def hits(self, role: Role, texts: Sequence[bytes]) -> list[tuple[Hit, ...]]:
        """For a role that is searched apart. No neighbours are asked, so a text may be a path or a command."""
        return self._apart(role).hits(texts)

    def of_role(self, role: Role, lines: list[tuple[int, bytes]]) -> list[Mark]:
        """The `hits` whose neighbours fit too."""
        found = zip(lines, self.hits(role, [line for _, line in lines]), strict=True)
        marked = (self._in_context(hits, number) for (number, _), hits in found if hits)
        return [marks[0] for marks in marked if marks]

    def is_clean_up(self, commands: list[bytes]) -> bool:
        return bool(commands) and all(self.hits(Role.CLEAN_UP, commands))

    def _in_context(self, hits: tuple[Hit, ...], number: int) -> list[Mark]:
        if not hits[0].own:
            return self._with_neighbours(hits, number)
        with self.rules.budget:
            return self._with_neighbours(hits, number)

    def _with_neighbours(self, hits: tuple[Hit, ...], number: int) -> list[Mark]:
        marks = []
        for index, rule, own, captures, precedence in hits:
            mark = Mark(rule, own, number, number, captures, precedence)
            if not (rule.preceded_by or rule.followed_by) or self._has_neighbours(index, mark):
                marks.append(mark)
        return marks

    def _has_neighbours(self, index: int, mark: Mark) -> bool:
        rule = mark.rule
        if rule.preceded_by and not _extend(mark, *self._search(rule.preceded_by, mark, -rule.within)):
            return False
        return not rule.followed_by or _extend(mark, *self._look_ahead(index, rule.followed_by, mark, rule.within))

    def _look_ahead(self, index: int, source: str, mark: Mark, within: int) -> tuple[int, Captures | None]:
        """Goes on from where it last stopped, so that a log full of one rule's matches still takes linear time."""
        if within <= _SHORT_LOOK:
            return self._search(source, mark, within)
        number = mark.number
        key = (index, self._log.stream(number))
        began, reached, captures = self._looked_ahead.get(key, (0, 0, None))
        if not began <= number < reached:
            reached, captures = self._search(source, mark, within)
        elif captures is None:
            further = sum(1 for _ in self._log.walk(began, number)) if key[1] else number - began
            reached, captures = self._search(source, mark, further, resume=reached)
        if len(self._looked_ahead) > _MOST_REMEMBERED:
            self._looked_ahead.clear()
        self._looked_ahead[key] = (number, reached, captures)
        return reached, captures

    def _search(self, source: str, mark: Mark, count: int, resume: int = 0) -> tuple[int, Captures | None]:
        """Looks at `count` lines, backwards if it is negative. Returns the last line that it looked at."""
        captures_of, other = self.rules.remembered(source, own=mark.own), resume or mark.number
        for other, line in self._log.nearest(mark.number, count, resume=resume):
            if (captures := captures_of[line]) is not None:
                return other, captures
        return other, None


def is_plain_noise(rule: Rule) -> bool:
    return rule.role is Role.NOISE and not (rule.until or rule.tests)


def _extend(mark: Mark, number: int, captures: Captures | None) -> bool:
    if captures is None:
        return False
    if "message" in captures and "message" not in mark.captures:
        mark.line = number
    if captures:
        mark.captures = {**captures, **mark.captures}
    if "file" in captures:
        mark.precedence = precedence_of(mark.rule, mark.own, mark.captures)
    return True
