"""Takes out of a line what differs from run to run, so that two runs' lines can be compared.

Stored flakes are found by `gist`, `wording` and `numbers`. What those return for a line must never change.
"""

import functools
import hashlib
import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.diagnosis.names import parts_of, without_parameters
from bot.rules.patterns import Finder, PatternSet, compile_pattern, finder


class Piece(NamedTuple):
    """One kind of text that says nothing about which error a line is."""

    name: str
    examples: tuple[str, ...]
    pattern: str
    phrase: str = ""
    """An RE2 pattern that finds at least the cases which a single word does not show."""


_TEMPORARY = r"(?:/tmp|/var/folders|/_temp|[\\/]Temp)[\\/]"
_UNIT = r"(?:[mnu]?s|µs|m|h|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|[kKMGT]i?B)"
_COUNTER = r"lines?|col(?:umn)?|[pt]id|port|seed|thread|goroutine|process|worker|gw|rank|attempt"
_FILE_END = "|".join(rf"(?<=\.[a-zA-Z]\w{{{length}}})" for length in range(5))
_LIST_ITEM = r"^\s*(?:\d+:\d+\b|\d+[).] |(?:not )?ok \d+|#\d+ )"

# Of two that start at one place, the earlier counts.
VOLATILE = (
    Piece(
        "temporary folder, but for a source file's name",
        ("/tmp/pytest-0/db", "/var/folders/x/T"),
        rf"""{_TEMPORARY}(?:[^\s'":]*[\\/](?=[\w-]+\.\w+:\d)|[^\s'":]*)""",
    ),
    Piece("temporary file", ("tmpk3j_x9ab",), r"\btmp[a-z0-9_]{8}\b"),
    Piece("workspace", ("/home/runner/work/",), r"(?<![\w./-])/(?:[\w.-]+/)*?(?:_?work|__w|workspace)/"),
    Piece("address", ("0x7f3a9c",), r"\b0x[0-9a-fA-F]{5,}\b"),
    Piece("UUID", ("123e4567-e89b-12d3-a456-426614174000",), r"\b[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}\b"),
    Piece("hash", ("ea9a253", "@1b6d3586"), r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,64}\b|@[0-9a-f]{5,}"),
    Piece(
        "date in figures",
        ("2026-03-04T10:00:59.5Z", "2026/03/04 10:00"),
        r"\b\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_]\d\d[\d:_.,]*(?:Z|[+-]\d\d:?\d\d)?",
        phrase=r"[-/]\d\d \d\d[:_]",
    ),
    Piece(
        "date in words",
        ("Wed, 4 Mar 2026 10:00:59", "Mar  4 10:00:59"),
        r"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d? )?[A-Z][a-z]{2} +\d+,?(?: \d{4})? \d\d?:\d\d:\d\d",
        phrase=r"\d,? \d\d?:\d\d:\d\d",
    ),
    Piece("time", ("10:00:59,123", "01:02.345"), r"\b\d\d?:\d\d:\d\d(?:[.,]\d+)?|\b\d\d:\d\d\.\d+"),
    Piece(
        "duration or size",
        ("0.25s", "1 min 3 s", "12 MiB"),
        rf"(?P<amount>(?<![\w.])(?:\d[\d.,]* ?{_UNIT} ?)+\b)",
        phrase=rf"\d[.,]*(?: {_UNIT}|{_UNIT} )",
    ),
    Piece(
        "host and port", ("10.0.0.7:5432", "127.0.0.1', 41234"), r"\b\d{1,3}(?:\.\d{1,3}){3}(?:', |:)\d+", r"\d', \d"
    ),
    Piece(
        "place in a file, or a port",
        ("tax.py:12:5", "Cart.cs(3, 14", "localhost:8080"),
        rf"(?=[:(])(?:{_FILE_END}|(?<=file)|(?<=host)|(?<=[>\]])|(?<=::1)|(?<=\(node))"
        r"(?::\[?|\()(?!0x)\d+(?:[:,] ?\d+)*",
        phrase=r"\d[:,] \d",
    ),
    Piece(
        "what is counted anew in each run",
        ("line 12", "pid=4312", "gw3"),
        rf"(?i:\b(?:{_COUNTER})[ =:#_-]*\d+)",
        phrase=rf"(?i)(?:{_COUNTER})[=:#_-]* [ =:#_-]*\d",
    ),
    Piece("thread", ("'main' (4312)",), r"(?<=' )\(\d+\)", phrase=r"' \(\d"),
    Piece("process", ("==4312==", "sshd[4312]:"), r"==\d+==|(?<=\w)\[\d{3,}\](?=:)"),
    Piece("progress", ("[ 42%]", "[3/400]"), r"\[ *\d+(?:%|/\d+)\]", phrase=r"\[ +\d"),
    Piece(
        "number in a list",
        ("3) cart", "not ok 7", "#4 main"),
        _LIST_ITEM,
        phrase=r"(?:^[\s\v]*(?:\d|(?:not )?ok \d|#\d))",
    ),
    Piece("long number", ("1772618459",), r"(?<![\d.])\d{9,}"),
    Piece("offset", ("+0x1d",), r"\+0x[0-9a-f]+\b"),
)
# Only lines that are compared lose these, since stored flakes were made with them. They are RE2 patterns.
ASIDES = (
    Piece(
        "time taken",
        ("(1 ms)", "[6.692 s]", "(5.1 s, 40 MB heap size)"),
        rf"[(\[]<? ?\d[\d.]* ?{_UNIT}(?:, [^()]*)?[)\]]$",
    ),
    Piece("process of a shell", (": line 1: 24072 ",), r": line \d+: +\d+ "),
    Piece("process", ("pid is 4312", "'pid': 4312"), r"""(?i:\b(?:p?pid|process id)['"]?(?: is|:|=)? ?\d+)"""),
    Piece(
        "fraction of a time",
        ("1772618459.25", "m=+0.01", "nsec: 5"),
        r"\b1\d{9}\.\d+|\bm=[+-][\d.]+|n(?:sec|anos)\W+\d+",
    ),
    Piece("time in a quoted log", (r"\n10:00:59.256",), r"\\n(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[\d.,]*"),
    Piece("time as an object", ("datetime(2026, 3, 4, 10, 0, 59, 5",), r"\bdatetime\((?:\d+, ){6}\d+"),
    Piece(
        "count of what went well",
        ("4 files left unchanged", "checked 5 source files"),
        r"\b\d+ (?:[a-z]+ ){0,3}(?:left unchanged|already formatted|passed|checked|inspected|scanned|analy[sz]ed)\b"
        r"|\b(?:[Cc]hecked|[Ss]canned|[Aa]naly[sz]ed|out of) \d+ (?:source )?(?:file|module|package|test)s?",
    ),
    Piece("warnings beside errors", ("; 1 warning emitted",), r"(?:[;,]| and) \d+ warnings?(?: emitted| generated)?"),
    Piece(
        "folder with a version",
        ("/serde-1.0.2/src/de.rs:1", "[guava-31.1.jar"),
        r"""[-@/\\]v?\d+\.\d[^\s/\\]*[/\\][^\s"]+\.\w+(?::|", line )\d+|-\d[\w.-]*\.jar\b""",
    ),
)
# `re` is several times as fast with a pattern that starts with one character of a class, so these do.
_NUMBER = re.compile(rb"\d\d*(?:\.\d+)*")
_CODE = re.compile(
    rb"(\d(?<=[ A-Za-z]\d)"
    rb"(?:(?i:(?<=code \d)|(?<=code: \d)|(?<=status \d)|(?<=status: \d)|(?<=error \d)|(?<=error: \d))\d*"
    rb"|(?:(?<=\b[A-Za-z]\d)|(?<=\b[A-Za-z]{2}\d)|(?<=\b[A-Za-z]{3}\d))\d{2,4})\b)"
)  # An exit code, or an error's code.
_REPEATED = re.compile(rb"([^\sA-Za-z0-9])(?=\1)")
_MEASUREMENT = re.compile(rb"\d(?<![\w.]\d)\d*\.(?:\d{4,}(?:e[-+]?\d{1,3})?|\d+e[-+]?\d{1,3})(?![\w.])")
_LOOKAROUND = re.compile(r"\(\?<?[=!](?:\\.|[^)\\])*\)")

LONGEST = 2000
_MOST_WORDS = 4096
_ROUNDING_ERROR = 0.01
COMPARES = r"(?i) [=!<>]= |\b(?:want|got|expect(?:ed)?|received|actual|assert)\b"
_VALUE = re.compile(rb"(?<![A-Za-z_\d])-?\d+")
_FAILURES = rb"(?:fail(?:ed|ures?|ing)?|errors?|errored|offen[cs]es?|violations?|issues?)"
_TALLY = (
    rb"(?i)(?<![\w.:/-])(?<!code )(\d{1,7}) (?:(?!out |of )[a-z]+ ){0,2}?%b\b(?![:\[])" % _FAILURES
    + rb"|\b%b(?: ?[:=] *| (?=\d+$)(?<=fail ))(\d{1,7})(?=$|[,.)\t ] ?(?:$|\W|[a-z]+[:=]))" % _FAILURES
)
_MAY_TALLY = rf"(?i)(?:^|[^a-z]){_FAILURES.decode()}\b"
_COUNTED = rb"(?i)\d[\d.]*%? ?[a-z]*|[a-z]+ ?[:=] *\d+|s\b|\b(?:were|was|are|is|has|have)\b|\W"

_GIST_READ = 400
_GIST_LENGTH = 300
_TEST_FUNCTION = re.compile(r"\b(?:__main__\.)?(?:[A-Z]\w*\.)?test_\w+")
_GIST_FOLDER = re.compile(rf"""{_TEMPORARY}[^\s'":]*""")
_GIST_HASH = re.compile(
    r"\b(?:0x[0-9a-fA-F]+|[0-9a-f]{8}-[0-9a-f-]{27}|(?=[a-f]{0,64}\d)[0-9a-f]{7,64})\b|@[0-9a-f]{5,}"
)
# A number that is part of a name or a code says which error it is: TS2345, E501, utf8, HTTP 404, exit status 137.
_GIST_NUMBER = re.compile(
    r"(?P<kept>(?:\b[A-Za-z]{1,3}|\b(?i:errno|signal|http|http error|status|status code|code):? )\d{1,5}\b)"
    r"|-?\d[\d.,]*(?:e[-+]?\d+)?(?: ?(?:[KMGT]i?B|bytes|[mµn]?s)\b)?"
)


class Eraser:
    """Replaces pieces word by word, since words repeat where lines do not. A line with a phrase is searched whole."""

    def __init__(self, pieces: Sequence[Piece], keep: bytes = b"") -> None:
        self._pieces = pieces
        self._keep = keep
        self._word = functools.lru_cache(_MOST_WORDS)(self._new_word)

    def __call__(self, line: bytes) -> bytes:
        if not self._cues(line):
            return line
        if self._phrases(line):
            return self.in_line(line)
        return b" ".join(map(self._word, line.split(b" ")))

    def _new_word(self, word: bytes) -> bytes:
        return self._in_word(word) if self._cues(word) else word

    # Compiling takes longer than many a diagnosis, so it waits for the first use.
    @functools.cached_property
    def in_line(self) -> Callable[[bytes], bytes]:
        return self._compiled(self._pieces)

    @functools.cached_property
    def _in_word(self) -> Callable[[bytes], bytes]:
        return self._compiled([piece for piece in self._pieces if not piece.pattern.startswith("^")])

    @functools.cached_property
    def _phrases(self) -> Finder:
        return finder(*(piece.phrase for piece in self._pieces if piece.phrase))

    @functools.cached_property
    def _cues(self) -> Finder:
        """Without their lookarounds the pieces find more, and RE2 can tell at once that most text has none."""
        cues = (_LOOKAROUND.sub("", piece.pattern) for piece in self._pieces)
        return finder(*cues, r"\v")  # It is white space to `re` alone.

    def _compiled(self, pieces: Sequence[Piece]) -> Callable[[bytes], bytes]:
        source = "|".join(piece.pattern for piece in pieces)
        if len(pieces) > 1:  # None starts amid letters, which spares trying each of them there.
            source = f"(?:(?<![a-zA-Z])|(?![a-zA-Z]))(?:{source})"
        return functools.partial(re.compile(source.encode()).sub, self._keep)


_without_volatile = Eraser(VOLATILE)
_with_amounts = Eraser(VOLATILE, keep=rb"\g<amount>")


def without_padding(line: bytes) -> bytes:
    """The line without white space, and with one of each run of a symbol."""
    return b"".join(_REPEATED.sub(b"", line).split())


def _without_numbers(line: bytes) -> bytes:
    parts = _CODE.split(line)
    parts[::2] = [_NUMBER.sub(b"", part) for part in parts[::2]]
    return b"".join(parts)


def wording(line: bytes) -> bytes:
    """The line without times, places within a file, ports and the like. Other numbers may be the point, and stay."""
    return without_padding(steady(line))


def shape(line: bytes) -> bytes:
    """Its wording without numbers and the `s` of their plurals, but for exit codes and the codes of errors."""
    return without_padding(_without_numbers(_without_volatile(without_asides(line[:LONGEST])))).replace(b"s", b"")


def without_asides(line: bytes) -> bytes:
    """The line without what a tool mentions in passing, and with one kind of slash."""
    if found := _asides().matches(line):
        line = compile_pattern("|".join(ASIDES[index].pattern for index in sorted(found))).erase(line)
    return line.replace(b"\\", b"/")


@functools.cache
def _asides() -> PatternSet:
    return PatternSet([piece.pattern for piece in ASIDES])


def gist(message: str, test: str | None = None) -> str:
    """An error's message with a 0 for each value and a T for its test's name, which all errors of one cause share."""
    message = message[:_GIST_READ]
    if test:
        message = _TEST_FUNCTION.sub("T", message.replace(test, "T"))
        if len(name := without_parameters(parts_of(test)[-1])) > 5:
            message = message.replace(name, "T")
    return _without_values(message)


@functools.lru_cache(maxsize=512)
def _without_values(message: str) -> str:
    message = _GIST_HASH.sub("0", _GIST_FOLDER.sub("TMP", message))
    return " ".join(_GIST_NUMBER.sub(lambda number: number["kept"] or "0", message).split())[:_GIST_LENGTH]


def numbers(line: bytes) -> list[bytes]:
    """The numbers that its wording keeps."""
    return _VALUE.findall(steady(line))


def tally(line: bytes) -> tuple[bytes, int] | None:
    """For a line that counts failures: what it says besides its counts, and the number of failures."""
    if not finder(_MAY_TALLY)(line):
        return None
    line = _without_volatile(without_asides(line[:LONGEST]))
    counts = [int(before or after) for before, after in re.findall(_TALLY, line)]
    return (re.sub(_COUNTED, b"", line), sum(counts)) if counts else None


@functools.lru_cache(maxsize=1024)  # Many tests print one line, and then share its hash.
def hashed(text: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(text, digest_size=6).digest())


def steady(line: bytes) -> bytes:
    """The line without what is volatile. A duration or a size stays where it is what a test compares."""
    line = line[:LONGEST]
    erase = _with_amounts if finder(COMPARES)(line) else _without_volatile
    return _MEASUREMENT.sub(_roughly, erase(line))


def _roughly(measurement: re.Match[bytes]) -> bytes:
    """Two digits of a float, since one with many is seldom the same twice. Of a rounding error, only the size."""
    value = float(measurement[0])
    if not 0 < value < math.inf:
        return b"0"
    return b"~%.2g" % value if value >= _ROUNDING_ERROR else b"~%d" % math.floor(math.log10(value))
