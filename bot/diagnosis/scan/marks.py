"""Marks the lines that rules match, where their neighbours fit too."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.diagnosis.log.lines import Log
from bot.diagnosis.scan.facts import Captures, Hit, LineFacts, Precedence, Table, precedence_of
from bot.rules.phrase import PLACEHOLDER
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import RuleSet

ERROR_ROLES = frozenset({Role.CAUSE, Role.WRAPPER, Role.SYMPTOM, Role.NOISE})
# Where a line matches several, the earliest counts: a line may both start a test and give its result.
TEST_ROLES = (Role.TEST_RETRY, Role.TEST_REPORT, Role.TEST_FAIL, Role.TEST_SKIP, Role.TEST_PASS, Role.TEST_START)
# They tell how far a step came or what it ran with, and change nothing about what else their line is.
PROGRESS_ROLES = frozenset({Role.SUMMARY, Role.STOP, Role.ECHO, Role.FACT})
_MOST_REMEMBERED = 10_000
_SHORT_LOOK = 15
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

    def lose(self, outcome: str) -> None:
        self.outcome = self.outcome or outcome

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
        self.log = log
        self.rules = rules
        self.facts = LineFacts(rules)
        self.quiet_pages: set[int] = set()
        """The first lines of the pages that were found to hold nothing but noise."""
        self._looked_ahead: dict[tuple[int, bytes], tuple[int, int, Captures | None]] = {}

    def marks(
        self,
        first: int,
        last: int,
        wanted: Callable[[tuple[Hit, ...], int], bool] = lambda *_: True,
        wants_noise: Callable[[int], bool] = lambda _: True,
        note_progress: Callable[[Mark], None] | None = None,
    ) -> Iterator[tuple[int, list[Mark]]]:
        """Each marked line's number, with its marks.

        `wanted` saves the cost of those that can change nothing. `wants_noise` is asked with each page's last line.
        After some pages of mere progress more are likely, so the next is first searched whole, to be skipped.
        Marks of the `PROGRESS_ROLES` go only to `note_progress`.
        """
        quiet_pages = 0
        for page in self.log.pages(first, last):
            skipped = max(0, first - page.first_line)
            lines = page.lines[skipped : last - page.first_line + 1]
            may_skip = not page.flagged and not wants_noise(page.last_line)
            if may_skip and (
                page.first_line in self.quiet_pages or self._is_quiet(lines, is_likely=quiet_pages >= _QUIET_PAGES)
            ):
                quiet_pages += 1
                if len(lines) == len(page.lines):
                    self.quiet_pages.add(page.first_line)
                continue
            found = self.facts.hits(lines)
            quiet_pages = 0
            for position in (index - skipped for index in page.flagged if 0 <= index - skipped < len(lines)):
                found[position] = self.facts.flagged_hits(lines[position])
            for number, hits in itertools.compress(enumerate(found, page.first_line + skipped), found):
                if wanted(hits, number) and (marks := self._in_context(hits, number, note_progress)):
                    yield number, marks

    def frames(self, lines: list[tuple[int, bytes]]) -> list[Mark]:
        """The stack frames among these lines, in the order given."""
        return self.of_role(Role.FRAME, lines)

    def of_role(self, role: Role, lines: list[tuple[int, bytes]]) -> list[Mark]:
        """The marks of a role that is searched apart, at most one for each of these lines."""
        found = self.facts.hits([line for _, line in lines], role)
        marked = map(self._in_context, filter(None, found), (number for number, _ in itertools.compress(lines, found)))
        return [marks[0] for marks in marked if marks]

    def is_clean_up(self, commands: list[bytes]) -> bool:
        return bool(commands) and all(self.facts.hits(commands, Role.CLEAN_UP))

    def _is_quiet(self, lines: list[bytes], *, is_likely: bool) -> bool:
        if is_likely and all(map(is_plain_noise, self.rules.matching_any(lines))):
            return True
        return all(is_plain_noise(hit.rule) for hits in filter(None, self.facts.hits(lines)) for hit in hits)

    def _in_context(
        self, hits: tuple[Hit, ...], number: int, note_progress: Callable[[Mark], None] | None = None
    ) -> list[Mark]:
        marks = []
        for hit in hits:
            _, rule, own, captures, precedence = hit
            if rule.role in PROGRESS_ROLES:
                if note_progress and (found := self._with_neighbours(hit, number)):
                    note_progress(found[0])
            elif not (rule.preceded_by or rule.followed_by):
                marks.append(Mark(rule, own, number, number, captures, precedence))
            elif own:
                with self.rules.budget:
                    marks += self._with_neighbours(hit, number)
            else:
                marks += self._with_neighbours(hit, number)
        return marks

    def _with_neighbours(self, hit: Hit, number: int) -> tuple[Mark, ...]:
        """The hit's mark, if the lines that its `preceded_by` and `followed_by` ask for are there."""
        position, rule, own, captures, precedence = hit
        above = below = None
        if rule.preceded_by:
            first, above = self.log.find(self.facts.captures(rule.preceded_by, own), number, -rule.within)
            if above is None:
                return ()
        if rule.followed_by:
            last, below = self._look_ahead(position, self.facts.captures(rule.followed_by, own), number, rule.within)
            if below is None:
                return ()
        line = number
        if above:
            line = first if "message" in above and "message" not in captures else line
            captures = {**above, **captures} if captures else above
        if below:
            line = last if "message" in below and "message" not in captures else line
            captures = {**below, **captures} if captures else below
        if "file" in captures:
            precedence = precedence_of(rule, own, captures)
        return (Mark(rule, own, number, line, captures, precedence),)

    def _look_ahead(
        self, position: int, sought: Table[Captures | None], number: int, within: int
    ) -> tuple[int, Captures | None]:
        """Goes on from where it last stopped, so that a log full of one rule's matches still takes linear time."""
        if within <= _SHORT_LOOK:
            return self.log.find(sought, number, within)
        key = (position, self.log.stream(number))
        began, reached, captures = self._looked_ahead.get(key, (0, 0, None))
        if not began <= number < reached:
            reached, captures = self.log.find(sought, number, within)
        elif captures is None:
            further = sum(1 for _ in self.log.walk(began, number)) if key[1] else number - began
            reached, captures = self.log.find(sought, number, further, reached)
        if len(self._looked_ahead) > _MOST_REMEMBERED:
            self._looked_ahead.clear()
        self._looked_ahead[key] = (number, reached, captures)
        return reached, captures


def is_plain_noise(rule: Rule) -> bool:
    return rule.role is Role.NOISE and not (rule.until or rule.tests)
