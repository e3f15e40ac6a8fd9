"""Strings that look random, which are secrets wherever they stand unless they are of a harmless kind."""

import binascii
import functools
import itertools
import re
from collections.abc import Iterator

from bot.diagnosis.redact import Span
from bot.shipped import CONFIG

PAIRS_FILE = CONFIG / "letter-pairs.txt"
ALL_ZEROS = str.maketrans("123456789", "0" * 9)
_HEX = r"(?:0x)?[0-9a-fA-F]{32,}[A-Z]{0,4}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
# Words that say that a secret is about. "Key" alone is more often a map's or a cache's.
HINT = (
    r"(?i:passw|secret|token|cred|auth(?!ors?\b)|login|bearer|session|hook|licen[cs]e|app_?id"
    r"|(?:api|access|private|_) ?key)"
)
PUBLIC_KEYS = "cache|primary|public|foreign|sort|partition|object|idempotency|project"

# In bits of evidence. Of random strings of 14 characters, one in 500 has less than the first.
_BAR, _HINTED_BAR, _SEPARATOR_COST = 5, -8, 3
_SHORTEST, _SHORTEST_RUN, _SHORTEST_IN_ONE_CASE = 12, 8, 20
_REACH = 60

_ESCAPE = re.compile(r"\\[nrt/]|%[0-9A-F]{2}")
_WORD = re.compile(r"[\w+/.-]{12,}", re.ASCII)
_SHORT_ID = re.compile(r"[A-Za-z]{2,5}_[A-Za-z0-9]{12,17}\.?")  # Vendors mark ids as they do tokens, which are longer.
_RUN = re.compile(r"[A-Za-z0-9]+")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+")
_LONG_RUN = re.compile(rf"[A-Za-z0-9]{{{_SHORTEST_RUN},}}")
_HEX_WORD = re.compile(rf"(?<![A-Za-z0-9])(?:{_HEX})(?![A-Za-z0-9])")
_NUMBER = re.compile(r"(?:0x)?[0-9a-fA-F]+|01[0-9A-Z]{24}")  # The second is a ULID.
_HINT = re.compile(HINT)

# The harmless kinds, by what stands before the string: a digest, an id, a mangled symbol, a build of a version, a flag.
# An id's prefix may shorten the word before it, as in `deployment dpl_…`. A NUL stands for a hint of a secret.
_HARMLESS_LEAD = re.compile(
    r"(?i:(?<![a-z])(?:sha\d*|md5|blake\w\w?|h1|hash|digest|etag|commit|rev|revision|nonce|req|trace)"
    r"|(?<!\0)(?<!\0.)(?:(?<![a-z])(?:uu|gu|request)?id|(?-i:I[dD])))"
    r"(?:[\W_]{1,6}|[-:][\w+/]*)$"
    r"|(?i:checksum|fingerprint|integrity)\b[^\0]*$|(?<![\w+/-])_(?:_?Z\w*)?$|\.\d+-$|build_$| -$"
    r"|^[^\0]*(?:/documents/[\w/-]*|\b([a-z])[a-z]{0,4}([a-z])[a-z]{0,4}([a-z])[a-z]+[ /]\1\2\3_)$"
)
_ON_DISK = re.compile(r"(?:^|file://)(?:/(?:tmp|var|home|Users|private|nix|usr|opt|root|run|__w|github)/|[.~]\w*/)|:\\")
_EXTENSION = re.compile(r"(?:[.-][\w-]{1,40}?)?\.[a-z][a-z\d]{0,4}(?![\w.@/-])")
_BETWEEN_ARGUMENTS = re.compile(r"""[\s"'`=,(\[<]""")
# Hexadecimal is how hashes and ids are written, so it needs a word, a flag, a vendor's prefix or an address.
_HEX_LEAD = re.compile(rf"""{HINT}[^/@]{{0,50}}$|(?<![\w-])-(?:[aktpP]|-key)["', =]+$|\bkey=$|hook\S*$""")
_HEX_PREFIX = re.compile(r"(?<![\w/.-])(?!(?i:te?mp|test|build|cache|run|job)_)[A-Za-z]{2,10}_(?:(?:live|test|v\d)_)?$")
_IN_ADDRESS = re.compile(r"(?:://|url: /)\S*$|[A-Z]=$|(?i:\bkey)\W{1,5}$")
# A UUID in an address is a key, unless it is one of a collection, as in `/orders/…`, or the server is a test's own.
_UUID_LEAD = re.compile(r"(?:://(?!localhost|127\.|testserver)|url: /)(?:\S*[/=])?(?<![a-z]{3}s/)$| key $")
_OWNER = re.compile(r"(?i:user|tenant|account|client|order|job|request|correlation)(?: ['\"]?|[=/]|['\"]: ?['\"])$")
_TO_FILE = re.compile(r"/[\w./+-]{1,200}\.[a-z]{2,4}\b(?![./])")
_SIZES_OF_DIGESTS = (40, 64, 128)


def random_strings(line: str, near: str) -> Iterator[Span]:
    """`near` holds the lines around this one, where a test's source says what its values are."""
    line = _ESCAPE.sub(lambda escape: "-" * len(escape[0]), line)
    for word in _WORD.finditer(line):
        if (_SHORT_ID.fullmatch(word[0]) or _encodes_words(word[0])) and not _is_hinted(line, near):
            continue
        for start, end, bits in _stretches(word):
            is_suspect = bits >= _HINTED_BAR and _stands_alone(line, start, end) and not line[start:end].isalpha()
            if (bits >= _BAR or (is_suspect and _is_hinted(line, near))) and not _is_harmless(line, start, end):
                is_all = _BASE64.fullmatch(word[0]) and ("+" in word[0] or 2 * (end - start) > len(word[0]))
                yield word.span() if is_all else (start, end)
    for found in _HEX_WORD.finditer(line):
        is_secret = _is_called_secret(found) or (_stands_alone(line, *found.span()) and _is_hinted(line, near))
        is_id = "-" in found[0] and _OWNER.search(line, max(0, found.start() - _REACH), found.start())
        if is_secret and not is_id and not _is_harmless(line, *found.span()):
            yield found.span()


def oddness(run: str) -> int:
    """How many bits likelier these letters and digits are as a random draw than as a name, by their pairs alone."""
    return sum(map(_pair_odds().__getitem__, itertools.pairwise(run.translate(ALL_ZEROS))))


@functools.cache
def _pair_odds() -> dict[tuple[str, str], int]:
    columns, *rows = (row.split() for row in PAIRS_FILE.read_text(encoding="utf-8").splitlines() if row[0] != "#")
    return {(first, second): int(bits) for first, *row in rows for second, bits in zip(columns, row, strict=True)}


def _stretches(word: re.Match[str]) -> Iterator[tuple[int, int, int]]:
    """The most random parts of a word, with their evidence. Tokens hold `/`, `-` and `_`, as paths and names do."""
    if all(_evidence(run) < _HINTED_BAR for run in _LONG_RUN.findall(word[0])):
        return
    runs: list[re.Match[str]] = []
    total = best = length = 0
    for run in _RUN.finditer(word.string, *word.span()):
        bits = _evidence(run[0])
        if total > 0 and total + bits >= 0:
            runs.append(run)
            total += bits
        else:
            yield from _if_long(runs[:length], best)
            runs, total, best = [run], bits, bits
        if total >= best:
            best, length = total, len(runs)
    yield from _if_long(runs[:length], best)


def _if_long(runs: list[re.Match[str]], bits: int) -> Iterator[tuple[int, int, int]]:
    lengths = [len(run[0]) for run in runs]
    if sum(lengths) >= _SHORTEST and max(lengths) >= _SHORTEST_RUN:
        yield runs[0].start(), runs[-1].end(), bits - _SEPARATOR_COST * (len(runs) - 1)


@functools.lru_cache(maxsize=8192)
def _evidence(run: str) -> int:
    """Its oddness, unless it is of a kind that looks random without being so."""
    if _NUMBER.fullmatch(run) or len(set(run)) < min(len(run), 20) / 2:
        return min(0, 6 - 3 * len(run))
    bits = oddness(run)
    # Temporary folders, pods, abbreviations and measures look random too.
    is_short_name = len(run) < _SHORTEST_IN_ONE_CASE and (run.islower() or run.isupper())
    if is_short_name or sum(map(str.isdigit, run)) > 0.6 * len(run):
        return min(bits, 0) if len(run) < _SHORTEST or bits > _BAR else -len(run)
    return bits


@functools.lru_cache(maxsize=1)
def _is_hinted(line: str, near: str) -> bool:
    return bool(_HINT.search(line) or _HINT.search(near))


def _encodes_words(word: str) -> bool:
    """Whether it is a sentence in base64. One word, or `user:password`, could be a secret."""
    text = binascii.a2b_base64(f"{word}==") if _BASE64.fullmatch(word) and len(word) % 4 != 1 else b""
    return bool(re.fullmatch(rb"[A-Za-z][a-z]*(?:,? [A-Za-z][a-z]*)+[.!?]?\n?", text))


def _stands_alone(line: str, start: int, end: int) -> bool:
    """In quotes, or as a line of a diff."""
    if line[end : end + 1] in ("'", '"', "\\"):
        return line[start - 1 : start] in ("'", '"')
    return end == len(line) and start < _REACH and line[:start].lstrip("E \t") in ("+ ", "- ")


def _is_harmless(line: str, start: int, end: int) -> bool:
    label = _HINT.sub("\0", line[max(0, start - _REACH) : start])
    argument = _BETWEEN_ARGUMENTS.split(line[max(0, start - 4 * _REACH) : start])[-1]
    is_file = _EXTENSION.match(line, end) and ("://" not in argument or _NUMBER.fullmatch(line, start, end))
    return bool(is_file or _HARMLESS_LEAD.search(label) or _ON_DISK.search(argument))


def _is_called_secret(found: re.Match[str]) -> bool:
    before = re.sub(rf"(?i)(?:{PUBLIC_KEYS}) key", "", found.string[max(0, found.start() - _REACH) : found.start()])
    lead = _HEX_LEAD.search(before)
    if "-" in found[0]:
        return bool(lead or _UUID_LEAD.search(before))
    if lead and not (len(found[0]) == _SIZES_OF_DIGESTS[0] and lead[0].count(" ") > 2):  # A commit, far from the word.
        return True
    is_digest = len(found[0].removeprefix("0x")) in _SIZES_OF_DIGESTS or _TO_FILE.match(found.string, found.end())
    return bool(_HEX_PREFIX.search(before) or (not is_digest and _IN_ADDRESS.search(before)))
