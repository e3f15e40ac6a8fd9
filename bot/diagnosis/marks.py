"""Applies the rules to lines, and says which rule speaks for a line that several match."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.diagnosis.log import Log, Page
from bot.diagnosis.prefixes import ERROR_MARKER
from bot.rules.patterns import compile_pattern, source_of
from bot.rules.phrase import PLACEHOLDER
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import RuleSet

ERROR_ROLES = frozenset({Role.CAUSE, Role.WRAPPER, Role.SYMPTOM, Role.NOISE})
# Where a line matches several, the earliest counts: a line may both start a test and give its result.
TEST_ROLES = (Role.TEST_RETRY, Role.TEST_REPORT, Role.TEST_FAIL, Role.TEST_SKIP, Role.TEST_PASS, Role.TEST_START)
_MOST_REMEMBERED = 10_000


@dataclass(slots=True, eq=False)
class Mark:
    rule: Rule
    own: bool
    """The rule is the repository's."""
    number: int
    """The line that matched."""
    line: int
    """The line of the message, which `followed_by` or `preceded_by` may have found."""
    captures: dict[str, str]
    outcome: str | None = None
    """Why it lost, if it did."""

    @property
    def test(self) -> str | None:
        if self.rule.name is None:
            return self.captures.get("test")
        return PLACEHOLDER.sub(lambda hole: self.captures.get(hole[1], ""), self.rule.name).strip() or None

    @property
    def precedence(self) -> tuple[bool, int, bool, bool, int]:
        """The greatest speaks for its line. Of two equals, the one that knows more does."""
        rule = self.rule
        length = len(rule.match or rule.contains or "")
        return self.own, _standing(rule), "file" in self.captures, rule.category is not None, length


def _standing(rule: Rule) -> int:
    if rule.role is Role.NOISE:
        return 9 if not rule.generic else 1
    if rule.role is Role.SYMPTOM:
        return 6
    if rule.role is Role.WRAPPER:
        return 4 if not rule.generic else 2
    if rule.generic:
        return 0 if rule.weight is Weight.HINT else 3
    return {Weight.DECISIVE: 8, Weight.FIRM: 7, Weight.HINT: 5}[rule.weight]


class Marker:
    def __init__(self, log: Log, rules: RuleSet) -> None:
        self._log = log
        self._rules = rules
        self._looked_ahead: dict[tuple[int, bytes], tuple[int, int, dict[str, str] | None]] = {}

    def marks(self, first: int, last: int) -> Iterator[tuple[int, list[Mark]]]:
        """Each marked line's number, with its marks."""
        for page in self._log.pages(first, last):
            skipped = max(0, first - page.first_line)
            lines = page.lines[skipped : last - page.first_line + 1]
            found = self._rules.search(lines)
            self._add_flagged(page, skipped, len(lines), found)
            for position in sorted(found):
                number = page.first_line + skipped + position
                if marks := self._confirmed(found[position], number, lines[position]):
                    yield number, marks

    def frames(self, lines: list[tuple[int, bytes]]) -> list[Mark]:
        """The stack frames among these lines, in the order given."""
        found = self._rules.search([line for _, line in lines], frames=True)
        marked = (self._confirmed(found[position], *lines[position]) for position in sorted(found))
        return [max(marks, key=lambda mark: mark.precedence) for marks in marked if marks]

    def _add_flagged(self, page: Page, skipped: int, count: int, found: dict[int, list[int]]) -> None:
        """A line loses its `##[error]`, so that a tool's rules still fit it. A rule that names the marker sees it."""
        positions = [index - skipped for index in page.flagged if 0 <= index - skipped < count]
        flagged = self._rules.search([ERROR_MARKER + page.lines[skipped + position] for position in positions])
        for i, hits in flagged.items():
            known = found.setdefault(positions[i], [])
            known += [hit for hit in hits if hit not in known and "##" in source_of(self._rules.rules[hit])]

    def _confirmed(self, hits: list[int], number: int, line: bytes) -> list[Mark]:
        marks = []
        for index in hits:
            if self._rules.is_own(index):
                with self._rules.budget.spending():
                    mark = self._confirm(index, number, line)
            else:
                mark = self._confirm(index, number, line) if self._rules.is_enabled(index) else None
            if mark:
                marks.append(mark)
        return marks

    def _confirm(self, index: int, number: int, line: bytes) -> Mark | None:
        rule = self._rules.rules[index]
        for exception in rule.unless:
            if compile_pattern(exception).finds(line):
                return None
        captures: dict[str, str] = {}
        if rule.match and "(?P<" in rule.match.replace("(?<", "(?P<"):
            pattern = compile_pattern(rule.match)
            captures = pattern.captures(line) or pattern.captures(ERROR_MARKER + line) or {}
        mark = Mark(rule, self._rules.is_own(index), number, number, captures)
        if rule.preceded_by and not _extend(mark, *self._search(rule.preceded_by, number, -rule.within)):
            return None
        if rule.followed_by and not _extend(mark, *self._look_ahead(index, rule.followed_by, number, rule.within)):
            return None
        return mark

    def _look_ahead(self, index: int, source: str, number: int, within: int) -> tuple[int, dict[str, str] | None]:
        """Goes on from where it last stopped, so that a log full of one rule's matches still takes linear time."""
        key = (index, self._log.stream(number))
        began, reached, captures = self._looked_ahead.get(key, (0, 0, None))
        if not began <= number < reached:
            reached, captures = self._search(source, number, within)
        elif captures is None:
            further = sum(1 for _ in self._log.walk(began, number))
            reached, captures = self._search(source, number, further, resume=reached)
        if len(self._looked_ahead) > _MOST_REMEMBERED:
            self._looked_ahead.clear()
        self._looked_ahead[key] = (number, reached, captures)
        return reached, captures

    def _search(self, source: str, number: int, count: int, resume: int = 0) -> tuple[int, dict[str, str] | None]:
        """Looks at `count` lines, backwards if it is negative. Returns the last line that it looked at."""
        pattern, other = compile_pattern(source), resume or number
        for other, line in self._log.nearest(number, count, resume=resume):
            if (captures := pattern.captures(line)) is not None:
                return other, captures
        return other, None


def _extend(mark: Mark, number: int, captures: dict[str, str] | None) -> bool:
    if captures is None:
        return False
    if "message" in captures and "message" not in mark.captures:
        mark.line = number
    mark.captures = captures | mark.captures
    return True
