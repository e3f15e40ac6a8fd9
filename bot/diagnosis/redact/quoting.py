"""The one door by which a log's text leaves the diagnosis: redacted first, and only then cut."""

import re
from collections.abc import Iterable

from bot.diagnosis.log.lines import Log
from bot.diagnosis.redact import redaction
from bot.diagnosis.redact.private_keys import opens_key
from bot.diagnosis.scan.marks import Mark
from bot.rules.budget import Budget, Metered
from bot.rules.policy import Policy

LONGEST_QUOTE = 500
_LONGEST_CAPTURE = 2000  # It may be a command.
_LONGEST_KEY = 120
_KEY_BODY = re.compile(rb"[A-Za-z0-9+/]{40}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Quoter:
    def __init__(self, log: Log, policy: Policy, budget: Budget) -> None:
        self.is_silent = not policy.quote_logs
        self._log = log
        self._patterns = [Metered(source, budget) for source in policy.redact]

    def line(self, number: int) -> str:
        line = self._log.line(number)
        return self._finish(redaction.mask(line, self._secrets(line, number)), LONGEST_QUOTE)

    def part(self, text: str, near: Iterable[int] = (), longest: int = LONGEST_QUOTE) -> str:
        """A capture can lose the words that show it to be a secret, so it is judged in the line that it came from."""
        part = text.encode(errors="replace")
        for number in near:
            line = self._log.line(number) if 0 < number <= self._log.length else b""
            if part and (start := line.rfind(part)) >= 0:
                return self._finish(
                    redaction.mask(line, self._secrets(line, number), start, start + len(part)), longest
                )
        return self._finish(redaction.mask(part, self._secrets(part)), longest)

    def captures(self, mark: Mark) -> dict[str, str]:
        reach = mark.rule.within if mark.rule.followed_by or mark.rule.preceded_by else 0
        near = [mark.line, *range(mark.number, mark.number + reach + 1), *range(mark.number - reach, mark.number)]
        return {name: self.part(text, near, _LONGEST_CAPTURE) for name, text in mark.captures.items()}

    def _secrets(self, line: bytes, number: int | None = None) -> list[tuple[int, int]]:
        if number and self._is_inside_key(number):
            return [(0, len(line))]
        own = (span for pattern in self._patterns for span in pattern.spans(line, "secret"))
        above = (earlier for _, earlier in self._log.nearest(number, -redaction.LINES_ABOVE)) if number else ()
        return sorted([*redaction.secrets_in(line, above), *own])

    def _is_inside_key(self, number: int) -> bool:
        nearby = (self._log.line(other) for other in range(max(1, number - 1), number + 1))
        if b"-----" in self._log.line(number) or not any(_KEY_BODY.search(n) or b"KEY-" in n for n in nearby):
            return False
        earlier = (line for _, line in self._log.walk(number, number - _LONGEST_KEY) if b"-----" in line)
        return opens_key(next(earlier, b""))

    def _finish(self, text: str, longest: int) -> str:
        if self.is_silent:
            return "…"
        text = _UNPRINTABLE.sub("", text)
        return text if len(text) <= longest else text[: longest - 1] + "…"
