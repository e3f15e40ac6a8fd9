"""Finds the secrets in a text, and masks them.

A comment's edit history is public, so a leak cannot be taken back. Where in doubt, this masks.
"""

import functools
import hashlib
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.names import NAME, REPORTED, is_made_up, named_secrets, reported_passwords
from bot.diagnosis.redact.places import KEY_ROW, LEADS, LEADS_TO_PAIRS, SHAPES
from bot.diagnosis.redact.randomness import random_strings
from bot.diagnosis.redact.values import read_value
from bot.rules.patterns import PatternSet, compile_pattern

Label = Callable[[bytes], str]

MASK = re.compile(r"\[redacted(?:[:-]\w+)?\]")
"""A text's first secret reads `[redacted]`, and its second `[redacted-2]`. A name has `[redacted:1f3a9c]`."""
# The lines from which it is worth learning secrets. A random one needs no learning, unless it is hexadecimal.
MAY_TELL = (
    r"(?:PASS\w|[_H]PASS|[Pp]ass(?:w|phr)|_pass|PWD|[Pp]wd|SECRET|[Ss]ecret|TOKEN|[Tt]oken|_KEY|[Aa]pi_?[Kk]ey)\w{0,12}"
    r"""\\*["']? {0,20}[:=]>? ?\\*["']?[^\s*]{6}|-(?:password|token)[ "']|://[^\s/:]*:[^\s/*]+@|::add-mask::"""
    r"|(?:login|sshpass|mysql|redis-cli|sqlcmd|curl) [^\n]*-[pPau]|Bearer [^*]|where '[^'\n]+' = "
    r"|(?:[A-Z]=|(?i:auth|login|key|token|secret)\W{1,4}| -[aktpP] )[0-9a-f-]{32}"
)
LINES_ABOVE = 30
LINES_OF_SOURCE = 6
MOST_KNOWN = 200

_UNGUESSABLE = 24  # Characters. The tag of such a secret needs no salt, and so is the same in every process.
_MAY_BE_RANDOM = r"[A-Za-z0-9]{8}"
# Each finder runs only on the lines that its pattern finds.
_SOURCES = (_MAY_BE_RANDOM, NAME, REPORTED, *SHAPES, *LEADS, *LEADS_TO_PAIRS)
_builtin_set = functools.cache(lambda: PatternSet(_SOURCES))
# Colour codes, real or spelt out, and characters that take no room. Either can part a secret from its name.
_DECORATION = re.compile(
    rb"(?:\x1b|\\{1,8}(?:x1[bB]|u001[bB]|u\{1[bB]\}|0?33|e)|ESC|\^\[|#x1B;?)\[[0-9;]*[mK]"
    rb"|[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\x8b-\x8f\xa8-\xae]|\xe2\x81[\xa0-\xa9]"
)
_LONE_ITEM = re.compile(rb"""[E+>-]?[ \[(]*(?P<item>(["']).*\2)[,\]) ]*""")
_LONE_WORD = re.compile(rb"""[E+>-]?[ \t'"]*(?P<word>[\w+/]+=*)(?:\\[rn])*\W*""")
_VALUE_FIELD = re.compile(rb"""\b[Vv]alue\\*["']? *[:=]""")
_ELLIPSIS = re.compile(rb"(?<=\w{4})(?:\.\.\.|\xe2\x80\xa6)|(?:\.\.\.|\xe2\x80\xa6)(?=\w{4})")


def redact(text: str, patterns: Sequence[str] = (), label: Label | None = None) -> str:
    """The text with its secrets masked: a job's name, a line for a rule, or a whole patch."""
    lines = text.encode(errors="replace").split(b"\n")
    found, in_key = [], False
    for index, line in enumerate(lines):
        is_key = in_key and b"-----END" not in line
        found.append([(0, len(line))] if is_key else secrets_in(line, lines[max(0, index - LINES_ABOVE) : index][::-1]))
        found[-1] += (span for source in patterns for span in compile_pattern(source).spans(line, "secret"))
        in_key = is_key or opens_key(line)
    values = (value for line, spans in zip(lines, found, strict=True) for value in telling_values(line, spans))
    known, label = list(dict.fromkeys(values))[:MOST_KNOWN], label or numbered()
    return "\n".join(mask(line, [*own, *repeats(line, known)], label) for line, own in zip(lines, found, strict=True))


def secrets_in(line: bytes, above: Sequence[bytes] = (), below: Sequence[bytes] = ()) -> list[Span]:
    """Where the line itself shows a secret. `above` and `below` give its neighbours, nearest first."""
    source = b" ".join([*above[:LINES_OF_SOURCE], *below[:LINES_OF_SOURCE]])
    spans = _find(line, source)
    if _DECORATION.search(line):
        hidden = {position for found in _DECORATION.finditer(line) for position in range(*found.span())}
        shown = [position for position in range(len(line)) if position not in hidden]
        spans = [(shown[start], shown[end - 1] + 1) for start, end in _find(_DECORATION.sub(b"", line), source)]
    return [*spans, *_continued(line, above)] if above else spans


def may_place_one(line: bytes) -> bool:
    """Whether the line has a name or a place for a secret. It takes a tenth of the time that finding them does."""
    return any(_SOURCES[index] is not _MAY_BE_RANDOM for index in _builtin_set().search([line]).get(0, ()))


def telling_values(line: bytes, secrets: Iterable[Span]) -> Iterator[bytes]:
    """The secrets that are to be masked elsewhere too. To mask each `postgres` would only give that password away."""
    values = [line[start:end] for start, end in secrets if end - start < 500]
    values += [value.rpartition(b"@")[2] for value in values if b"@" in value]  # A URL's reader takes this for a host.
    return (value for value in values if is_made_up(value.decode("latin-1")) or re.fullmatch(rb"[^\s_.-]{11,}", value))


def repeats(line: bytes, known: Collection[bytes]) -> Iterator[Span]:
    """Where known secrets stand, whole or with their middle or an end left out."""
    gaps = gaps_in(line) if known else []
    for secret in known:
        if secret in line:
            yield from (found.span() for found in re.finditer(re.escape(secret), line))
        for left, right in gaps:
            start = line.find(secret[:4], max(0, left - len(secret)), left)
            if start >= 0 and secret.startswith(line[start:left]):
                yield start, right
            last = line.rfind(secret[-4:], right, right + len(secret))
            if last >= 0 and secret.endswith(line[right : last + 4]):
                yield left, last + 4


def gaps_in(line: bytes) -> list[Span]:
    """Where a tool may have cut something out of a value."""
    return [gap.span() for gap in itertools.islice(_ELLIPSIS.finditer(line), 10)]


def opens_key(line: bytes) -> bool:
    return b"PRIVATE KEY" in line and line.rfind(b"-----BEGIN") > line.rfind(b"-----END")


def numbered() -> Label:
    """Labels for the secrets of one text, so that two different values do not read as equal."""
    labels: dict[bytes, str] = {}
    return lambda secret: labels.setdefault(secret, f"-{len(labels) + 1}" if labels else "")


def tagged(salt: bytes) -> Label:
    """Labels for the secrets in names, which are compared across logs."""

    def tag(secret: bytes) -> str:
        return ":" + hashlib.blake2b(secret, digest_size=3, key=salt if len(secret) < _UNGUESSABLE else b"").hexdigest()

    return tag


def mask(line: bytes, secrets: Iterable[Span], label: Label, start: int = 0, end: int | None = None) -> str:
    """The part of the line from `start` to `end`, in which even the edge of a secret is masked."""
    end = len(line) if end is None else end
    joined: list[Span] = []
    for first, last in sorted(secrets):
        if joined and first <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    pieces = []
    for first, last in joined:
        if first < end and last > start:
            pieces += [line[start : max(start, first)], f"[redacted{label(line[first:last])}]".encode()]
            start = min(last, end)
    return b"".join([*pieces, line[start:end]]).decode(errors="replace")


def _find(line: bytes, near: bytes = b"") -> list[Span]:
    text, spans = line.decode("latin-1"), list[Span]()
    for source in map(_SOURCES.__getitem__, _builtin_set().search([line]).get(0, ())):
        if source is _MAY_BE_RANDOM:
            spans += random_strings(text, near.decode("latin-1"))
        elif source is NAME:
            spans += named_secrets(text)
        elif source is REPORTED:
            spans += reported_passwords(text, near.decode("latin-1"))
        elif source in SHAPES:
            spans += compile_pattern(source).spans(line, "secret")
        else:
            for _, position in compile_pattern(source).spans(line, ""):
                spans += _password_at(text, position, is_pair=source in LEADS_TO_PAIRS)
    return [(start, end) for start, end in spans if start < end and not MASK.match(text, start)]


def _password_at(line: str, position: int, *, is_pair: bool) -> Iterator[Span]:
    if not (value := read_value(line, position, after_argument=True)):
        return
    if not is_pair:
        yield value.span
    elif user := re.match(r"[^:]*:(?!//|[$*])|[^,%:]*[,%](?![$*])", value.text):
        yield value.span[0] + user.end(), value.span[1]


def _continued(line: bytes, above: Sequence[bytes]) -> list[Span]:
    """What only the lines above show to be secret. It is judged as if it stood at the end of theirs."""
    previous, lead, start = above[0][-500:], b"", 0
    if own := _LONE_ITEM.fullmatch(line):  # A long list of arguments is printed one to a line.
        items = itertools.takewhile(bool, map(_LONE_ITEM.fullmatch, above))
        lead, start = b"".join(reversed([item["item"][:200] + b", " for item in items if item])), own.start("item")
    elif field := _VALUE_FIELD.search(line):
        lead, start = previous + b" ", field.start()
    if word := _LONE_WORD.fullmatch(line):
        row = re.search(KEY_ROW.encode() + rb"(?:\\[rn])*\W*$", previous)
        if row and secrets_in(row[0]):  # A key's last row is too short to be known alone.
            return [word.span("word")]
        if re.search(rb": [|>]-?$", previous):
            lead, start = previous + b" ", word.start("word")
    if not lead:
        return []
    shift = len(lead) - start
    return [(first - shift, last - shift) for first, last in _find(lead + line[start:]) if first >= len(lead)]
