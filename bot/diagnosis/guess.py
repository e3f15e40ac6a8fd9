"""Finds the most error-like line where no rule knows the tool."""

import re
from collections.abc import Container
from typing import NamedTuple

from bot.diagnosis.log import Log

REACH = 300

# What error messages are made of, in any tool. A line earns the best score that it fits, and a little for each other.
_SIGNS = tuple(
    (re.compile(pattern), score)
    for pattern, score in (
        (r"(?i)^\W{0,4}(?:[\w./-]{1,40}:? ){0,2}\W?(?:fatal error|fatal|error|err|panic)\W{0,2}[:!\]] *\S.{6}", 6.0),
        (r"\b[A-Z]\w{0,60}(?:Error|Exception)\b:? +\S", 5.5),
        (r"\b(?:ERROR|FATAL|FAIL|FAILED|FAILURE|CRITICAL|SEVERE)\b|^\s*[✖✗✘❌×⨯] *\S", 4.5),
        (
            r"(?i)\b(?:cannot|can't|could ?not|couldn't|unable to|failed to|no such|not found|denied|refused"
            r"|does ?n[o']t (?:exist|match)|timed out"
            r"|not (?:installed|allowed|supported|set|defined|permitted|formatted|up.to.date))\b",
            4.5,
        ),
        (r"(?i)\b(?:error|fail(?:ed|ure|s|ing)?|abort(?:ed|ing)?|crash(?:ed)?|killed|fatal|exception)\b", 3.5),
        (
            r"(?i)\b(?:invalid|missing|unexpected|undefined|unknown|unrecognized|unsupported|illegal|mismatch|expected"
            r"|must|should|requires?|exceed(?:ed|s)|conflicts?|violations?|differs?|outdated|out of date"
            r"|broken|please)\b",
            3.0,
        ),
        (r"^\s*[\w./\\-]{1,200}\.\w{1,6}[:(]\d+\b.{0,10}[: ] *[A-Za-z]", 3.0),
    )
)
_HARMLESS = re.compile(
    r"(?i)\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w+|problems|issues)|\b(?:errors?|fail\w+)[:=] ?0\b"
    r"|^\W{0,4}(?:\w+\W{1,3})?(?:warn(?:ing)?|notice|note|hint|debug|deprecat\w+)\b|\bwarning\b ?[:\]]|Warning:"
    r"|^\s*(?:[✓✔√]|ok\b|pass(?:ed)?\b|\$ |\++ |at |from |File \")|\.\.\. ?(?:ok|yes|no|done)$|-W(?:no-)?error"
    r"|^\W*(?:Download|Compil|Install|Fetch|Check|Collect|Remov|Unpack|Copy|Creat)(?:ing|ed)\b"
)
_SUMMARY = re.compile(
    r"(?i)exit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status|value)|^\W*(?:\w+ ){0,2}fail(?:ed|ure)\W*$"
    r"|\b\d+ (?:tests? )?(?:errors?|fail(?:ed|ures?|ing))\b|\bsee\b.{0,80}\b(?:above|details|log|information)"
)
_NOT_PROSE = re.compile(r"\S{0,200}[/\\]\S{0,200}|[\w.]{1,80}[-_]\w\S{0,80}")
_PLAIN_LINE = 1.0


class Guess(NamedTuple):
    score: float
    line: int


def candidates(log: Log, first: int, last: int, accounted: Container[int]) -> list[Guess]:
    """Each line near the end that says something, last first, with how much it looks like an error."""
    found = []
    for number in range(last, max(first, last - REACH) - 1, -1):
        text = log.text(number)[:300]
        if number not in accounted and sum(map(str.isalnum, text[:80])) >= 5:
            found.append(Guess(likeness(text), number))
    return found


def likeness(text: str) -> float:
    if _HARMLESS.search(text):
        return 0.0
    prose = _NOT_PROSE.sub("x", text)
    scores = [score for sign, score in _SIGNS[:-1] if sign.search(prose)]
    if _SIGNS[-1][0].search(text):
        scores.append(_SIGNS[-1][1])
    if not scores:
        return _PLAIN_LINE
    score = max(scores) + 0.3 * (len(scores) - 1)
    return min(score, 2.5) if _SUMMARY.search(text) else score
