"""Tells whether two runs printed the same line, by hashes that leave out what differs from run to run."""

import hashlib
import math
import re

_LONGEST = 2000
_ROUNDING_ERROR = 0.01
_VOLATILE = re.compile(
    rb"""
      (?:/tmp|/var/folders|/_temp|[\\/]Temp)[\\/](?:[^\s'":]*[\\/](?=[\w-]+\.\w+:\d)|[^\s'":]*)  # A source file stays.
    | \btmp[a-z0-9_]{8}\b
    | (?<![\w./-])/(?:[\w.-]+/)*?(?:_?work|__w|workspace)/
    | \b(?:0x[0-9a-fA-F]{5,}|[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}|(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,64})\b | @[0-9a-f]{5,}
    | \b\d{4}[-/]\d\d[-/]\d\d[T\ _]\d\d[:_]\d\d[\d:_.,]*(?:Z|[+-]\d\d:?\d\d)?
    | \b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),?\ +)?(?:\d\d?\ )?[A-Z][a-z]{2}\ +\d+,?(?:\ \d{4})?\ \d\d?:\d\d:\d\d
    | \b\d\d?:\d\d:\d\d(?:[.,]\d+)? | \b\d\d:\d\d\.\d+
    | (?P<amount>(?<![\w.])
        (?:\d[\d.,]*\ ?(?:[mnu]?s|\xc2\xb5s|m|h|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|[kKMGT]i?B)\ ?)+\b)
    | \b\d{1,3}(?:\.\d{1,3}){3}(?:',\ |:)\d+
    | (?:(?<=\.[a-zA-Z])|(?<=\.[a-zA-Z]\w)|(?<=\.[a-zA-Z]\w\w)|(?<=\.[a-zA-Z]\w{3})|(?<=\.[a-zA-Z]\w{4})
        |(?<=file)|(?<=host)|(?<=[>\]])|(?<=::1)|(?<=\(node))(?::\[?|\()(?!0x)\d+(?:[:,]\ ?\d+)*
    | (?i:\b(?:lines?|col(?:umn)?|[pt]id|port|seed|thread|goroutine|process|worker|gw|rank|attempt)[\ =:\#_-]*\d+)
    | (?<='\ )\(\d+\) | ==\d+== | (?<=\w)\[\d{3,}\](?=:) | \[\ *\d+(?:%|/\d+)\]
    | ^\s*(?:\d+:\d+\b|\d+[).]\ |(?:not\ )?ok\ \d+|\#\d+\ )
    | (?<![\d.])\d{9,} | \+0x[0-9a-f]+\b
    """,
    re.VERBOSE,
)
_COMPARES = re.compile(rb"(?i) [=!<>]= |\b(?:want|got|expect(?:ed)?|received|actual|assert)\b")
_MEASUREMENT = re.compile(rb"(?<![\w.])\d+\.(?:\d{4,}(?:e[-+]?\d{1,3})?|\d+e[-+]?\d{1,3})(?![\w.])")
_NUMBER = re.compile(rb"(?P<kept>(?i:code|status|error):? \d+\b|\b[A-Za-z]{1,3}\d{3,5}\b)|\d+(?:\.\d+)*")
_VALUE = re.compile(rb"(?<![A-Za-z_\d])-?\d+")
_PADDING = re.compile(rb"\s+|([^\w\s]|_)\1+")
_FAILURES = rb"(?:fail(?:ed|ures?|ing)?|errors?|errored|offen[cs]es?|violations?|issues?)"
_TALLY = re.compile(
    rb"(?i)(?<![\w.:/-])(?<!code )(\d{1,7}) (?:(?!out |of )[a-z]+ ){0,2}?%b\b(?![:\[])" % _FAILURES
    + rb"|\b%b(?: ?[:=] *| (?=\d+$)(?<=fail ))(\d{1,7})(?=$|[,.)\t ] ?(?:$|\W|[a-z]+[:=]))" % _FAILURES
)
_COUNTED = re.compile(rb"(?i)\d[\d.]*%? ?[a-z]*|[a-z]+ ?[:=] *\d+|s\b|\b(?:were|was|are|is|has|have)\b|\W")


def wording(line: bytes) -> bytes:
    """Without times, places within a file, ports and the like. Other numbers may be the point, and stay."""
    return _PADDING.sub(rb"\1", _steady(line))


def shape(line: bytes) -> bytes:
    """Its wording without numbers, but for exit codes and the codes of errors."""
    return _PADDING.sub(rb"\1", _NUMBER.sub(rb"\g<kept>", _VOLATILE.sub(b"", line[:_LONGEST])))


def numbers(line: bytes) -> list[bytes]:
    """Those that its wording keeps."""
    return _VALUE.findall(_steady(line))


def tally(line: bytes) -> tuple[bytes, int] | None:
    """For a line that counts failures: what it says besides its counts, and the number of failures."""
    line = _VOLATILE.sub(b"", line[:_LONGEST])
    counts = [int(before or after) for before, after in _TALLY.findall(line)]
    return (_COUNTED.sub(b"", line), sum(counts)) if counts else None


def hashed(text: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(text, digest_size=6).digest())


def _steady(line: bytes) -> bytes:
    """A duration or a size stays where it is what a test compares."""
    line = line[:_LONGEST]
    return _MEASUREMENT.sub(_roughly, _VOLATILE.sub(rb"\g<amount>" if _COMPARES.search(line) else b"", line))


def _roughly(measurement: re.Match[bytes]) -> bytes:
    """A float with many digits is seldom the same twice. Of a rounding error, only the size counts."""
    value = float(measurement[0])
    if not 0 < value < math.inf:
        return b"0"
    return b"~%.2g" % value if value >= _ROUNDING_ERROR else b"~%d" % math.floor(math.log10(value))
