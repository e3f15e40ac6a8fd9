"""Makes a block of a log read as it would on a terminal. It works in bulk, since Python is slow line by line."""

import re

LONGEST_LINE = 8192

_ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78Mc])?")
# How some viewers spell colour codes once a log is saved or pasted.
_SPELT_ESCAPE = re.compile(rb"\^\[\[[0-9;]*[mK]")
_JENKINS_NOTE = re.compile(rb"\x1b\[8mha:[^\x1b\n]*\x1b\[0m")
_BOM = b"\xef\xbb\xbf"


def clean(block: bytes) -> bytes:
    """The same number of lines, in valid UTF-8, without colour, NULs or text that was drawn over."""
    if b"\0" in block:
        block = block.replace(b"\0", b"")
    if b"\x1b" in block:
        block = _ESCAPE.sub(b"", _JENKINS_NOTE.sub(b"", block))
    if b"^" in block:
        block = _SPELT_ESCAPE.sub(b"", block)
    if not block.isascii():
        # RE2 stops silently at an invalid byte. No-break spaces come with a paste from a web page.
        block = block.decode(errors="ignore").replace("\N{NO-BREAK SPACE}", " ").encode().replace(_BOM, b"")
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n")
    if b"\r" in block:
        block = b"\n".join([_last_drawn(line) if b"\r" in line else line for line in block.split(b"\n")])
    return block


def shorten(line: bytes) -> bytes:
    """Keeps both ends, and cuts between words so that no secret is left half recognisable."""
    if len(line) <= LONGEST_LINE:
        return line
    head = line[: LONGEST_LINE // 2].rpartition(b" ")[0]
    tail = line[-LONGEST_LINE // 4 :].partition(b" ")[2]
    return head + " … ".encode() + tail


def _last_drawn(line: bytes) -> bytes:
    return next((drawn for drawn in reversed(line.split(b"\r")) if drawn.strip()), b"")
