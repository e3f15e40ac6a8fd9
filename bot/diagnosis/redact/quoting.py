"""The one door by which a log's text leaves the diagnosis: redacted first, and only then cut."""

import functools
import re
from collections.abc import Iterable

from bot.diagnosis.log.lines import Log
from bot.diagnosis.redact import Span, redaction
from bot.diagnosis.request import PROCESS_SALT
from bot.diagnosis.scan.marks import Mark
from bot.rules.budget import Budget, Metered
from bot.rules.patterns import compile_pattern
from bot.rules.policy import Policy

LONGEST_QUOTE = 500
_LONGEST_CAPTURE = 2000  # It may be a command.
_LONGEST_KEY = 120
_BYTES_LEARNT_FROM = 200_000
_NEAR = 60  # Lines in which the whole of a shortened value is looked for.
_KEY_BODY = re.compile(rb"[A-Za-z0-9+/]{40}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Quoter:
    def __init__(self, log: Log, policy: Policy, budget: Budget, salt: bytes = PROCESS_SALT) -> None:
        self.salt = salt
        self.is_silent = not policy.quote_logs
        self._log = log
        self._patterns = [Metered(source, budget) for source in policy.redact]
        self._in_context = [Metered(f"(?m){source}", budget) for source in policy.redact if "<secret>" in source]
        self._numbered = redaction.numbered()
        self._found: dict[int, list[Span]] = {}
        self._may_place_one = functools.lru_cache(maxsize=1024)(redaction.may_place_one)
        self._names: dict[str, str] = {}
        self._blanked: dict[tuple[str, bytes], str] = {}

    def line(self, number: int) -> str:
        line = self._log.line(number)
        return self._finish(redaction.mask(line, self._secrets(line, number), self._numbered), LONGEST_QUOTE)

    def part(self, text: str, near: Iterable[int] = (), longest: int = LONGEST_QUOTE) -> str:
        return self._finish(self._masked(text, near, self._numbered), longest)

    def name(self, test: str) -> str:
        """A test's name, whose masks differ where its secrets do, in any log: tests are compared by name."""
        if test not in self._names:
            self._names[test] = self._finish(self._masked(test, (), redaction.tagged(self.salt)), LONGEST_QUOTE)
        return self._names[test]

    def blanked(self, text: str, line: int = 0) -> str:
        """The text with all its secrets masked alike, for a hash that may be shown."""
        if not line and self.name(text) == text:  # Each test's name is searched for secrets once.
            return text
        key = text, self._log.line(line) if line else b""
        if key not in self._blanked:  # Thousands of tests may fail with one error.
            self._blanked[key] = self._masked(text, [line], lambda _: "")
        return self._blanked[key]

    def salt_for(self, number: int) -> bytes:
        """The salt if the line holds a secret that could be guessed. Other lines' hashes match those long stored."""
        line = self._log.line(number)
        is_suspect = self._patterns or self._may_place_one(line) or any(map(line.__contains__, self._known))
        return self.salt if is_suspect and self._secrets(line, number) else b""

    def captures(self, mark: Mark) -> dict[str, str]:
        reach = mark.rule.within if mark.rule.followed_by or mark.rule.preceded_by else 0
        near = [mark.line, *range(mark.number, mark.number + reach + 1), *range(mark.number - reach, mark.number)]
        return {name: self.part(text, near, _LONGEST_CAPTURE) for name, text in mark.captures.items()}

    def _masked(self, text: str, near: Iterable[int], label: redaction.Label) -> str:
        """A capture can lose the words that show it to be a secret, so it is judged in the line that it came from."""
        part = text.encode(errors="replace")
        for number in near:
            line = self._log.line(number) if 0 < number <= self._log.length else b""
            if part and (start := line.rfind(part)) >= 0:
                return redaction.mask(line, self._secrets(line, number), label, start, start + len(part))
        return redaction.mask(part, self._secrets(part), label)

    def _secrets(self, line: bytes, number: int | None = None) -> list[Span]:
        known = list(self._known)
        if number and (gaps := redaction.gaps_in(line)):
            edges = [edge for start, end in gaps for edge in (line[start - 4 : start], line[end : end + 4])]
            known += self._known_near(number, [edge for edge in edges if len(edge) == 4])
        return [*self._shown_by(line, number), *redaction.repeats(line, known)]

    def _shown_by(self, line: bytes, number: int | None) -> list[Span]:
        if number in self._found:
            return self._found[number]
        own = [span for pattern in self._patterns for span in pattern.spans(line, "secret")]
        if not number:
            return [*redaction.secrets_in(line), *own]
        above = [earlier for _, earlier in self._log.nearest(number, -redaction.LINES_ABOVE)]
        below = [later for _, later in self._log.nearest(number, redaction.LINES_OF_SOURCE)]
        spans = [(0, len(line))] if self._is_inside_key(number) else redaction.secrets_in(line, above, below)
        return self._found.setdefault(number, [*spans, *own])

    @functools.cached_property
    def _known(self) -> list[bytes]:
        """The secrets that any line of the log gives away, from its end as far back as is cheap."""
        known: dict[bytes, None] = {}
        seen: set[bytes] = set()
        size = 0
        for number, line in self._log.matching([compile_pattern(redaction.MAY_TELL), *self._in_context]):
            if line not in seen:
                seen.add(line)
                known.update(dict.fromkeys(redaction.telling_values(line, self._shown_by(line, number))))
            size += len(line) + 1
            if size > _BYTES_LEARNT_FROM or len(known) >= redaction.MOST_KNOWN:
                break
        return list(known)

    def _known_near(self, number: int, edges: list[bytes]) -> Iterable[bytes]:
        for other, line in (*self._log.nearest(number, _NEAR), *self._log.nearest(number, -_NEAR)):
            if any(edge in line for edge in edges):
                yield from redaction.telling_values(line, self._shown_by(line, other))

    def _is_inside_key(self, number: int) -> bool:
        nearby = (self._log.line(other) for other in range(max(1, number - 1), number + 1))
        if b"-----" in self._log.line(number) or not any(_KEY_BODY.search(n) or b"KEY-" in n for n in nearby):
            return False
        earlier = (line for _, line in self._log.walk(number, number - _LONGEST_KEY) if b"-----" in line)
        return redaction.opens_key(next(earlier, b""))

    def _finish(self, text: str, longest: int) -> str:
        if self.is_silent:
            return "…"
        text = _UNPRINTABLE.sub("", text)
        return text if len(text) <= longest else text[: longest - 1] + "…"
