"""What makes a line of any tool read like an error, or like none."""

import functools

from bot.rules.patterns import PatternSet

_LONGEST = 300

# What lines are made of, in any tool. `script/fit` finds how much each says of a line's being the error, and never
# lets an alarming sign or a shape count against a line, or a calming sign for it.
ALARMING_SIGNS = {
    "labelled": r"(?i)^\W{0,4}(?:[\w./-]+[:\]]? ){0,2}\W?(?:fatal error|fatal|error|err|panic)\W{0,2}[:!\]] *\S.{6}",
    "exception": r"\b[A-Z]\w*(?:Error|Exception)\b(?:: +\S|$)",
    "shouted failure": r"\b(?:FAIL|FAILED|FAILURE)\b|^\s*not ok\b",
    "shouted error": r"\b(?:ERROR|FATAL|CRITICAL|SEVERE)\b",
    "crossed or numbered": r"^\W{0,3}\s*(?:[✖✗✘✕❌×⨯●]|\[-\]|\d+\) )\s*\S",
    "inability": (
        r"(?i)\b(?:cannot|can't|could ?not|couldn't|unable to|failed to|no such|not found|denied|refused|timed out"
        r"|(?:does|did|do) ?n[o']t|not (?:installed|allowed|supported|available|set|defined|permitted|up.to.date))\b"
    ),
    "failure": (
        r"(?i)(?:^|[^\w/.-])(?:error|fail(?:ed|ure|s|ing)?|abort(?:ed|ing)?|crash(?:ed)?|killed|fatal)(?:$|[^\w/-])"
    ),
    "complaint": (
        r"(?i)(?:^|[^\w/.-])(?:invalid|missing|unexpected|undefined|unknown|unrecognized|unsupported|illegal|mismatch"
        r"|must|requires?|exceed(?:ed|s)|conflicts?|violations?|differs?|outdated|out of date|broken|bad|wrong)\b"
    ),
    "remedy": r"(?i)\b(?:please|you (?:need to|must|should)|did you forget to) (?:run|commit|update|add|fix)\b",
    "comparison": r"(?i)\bassert|\bexpect(?:ed|ing)\b|\bactual\b|\bwant\b.*\bgot\b|\bgot\b.*\bwant\b",
    "place": r"^\W*(?:\w+\W+)?[\w./\\-]+\.\w{1,6}[:(]\d+\b.{0,10}[: ] *[A-Za-z]",
}
CALMING_SIGNS = {
    "warning": (
        r"(?i)^\W{0,4}(?:\w+\W{1,3})?(?:warn(?:ing)?|notice|note|hint|debug|info|deprecat\w+)\b|warn(?:ing)?\b ?[:\]]"
    ),
    "passing": (
        r"(?i)^\W*(?:[✓✔√]|ok\b|pass(?:ed)?\b|skip(?:ped)?\b)|\b(?:ok|yes|no|done|pass(?:ed)?|success\w*)\W*$"
        r"|\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w+|problems|issues)"
    ),
    "activity": r"^\W*(?:[A-Z][a-z]+ing|Downloaded|Installed|Compiled)\b|^\s*(?:\$|\++|>) |-W(?:no-)?error",
    "frame": r"^\s*(?:at |from |File \")\S+",
    "summary": (
        r"(?i)exit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status|value)|\b(?:build|command|job|script) fail"
        r"|(?:^|[^\w.,:])\d+ (?:\w+ )?(?:errors?|fail(?:ed|ures?|ing))\b|\b(?:fail(?:ed|ures)|errors)[:=] ?\d"
    ),
    "pointer": (r"(?i)\b(?:see|refer to|check|read)\b.*\b(?:above|details|logs?|information|https?)\b|\bre-?run\b"),
    "logged": r"\d\d:\d\d:\d\d",
}
SIGNS = ALARMING_SIGNS | CALMING_SIGNS
_NAMES = list(SIGNS)
ALARMS = frozenset(ALARMING_SIGNS)


def looks_like_an_error(line: bytes) -> bool:
    return is_alarming(signs_of(line))


def signs_of(line: bytes) -> frozenset[str]:
    return _named(tuple(_sign_set().matches(line)))


def signs_at_start(line: bytes) -> frozenset[str]:
    if len(line) > _LONGEST:
        line = line[:_LONGEST].decode(errors="ignore").encode()
    return signs_of(line)


@functools.lru_cache(maxsize=1024)
def _named(indexes: tuple[int, ...]) -> frozenset[str]:
    return frozenset(_NAMES[index] for index in indexes)


def is_alarming(signs: set[str] | frozenset[str]) -> bool:
    return not signs.isdisjoint(ALARMS) and "warning" not in signs and "passing" not in signs


@functools.cache
def _sign_set() -> PatternSet:
    return PatternSet(list(SIGNS.values()))


def indentation(line: bytes) -> int:
    return len(line) - len(line.lstrip())
