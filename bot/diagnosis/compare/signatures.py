"""A fingerprint gathers errors that differ in their values. A signature tells them apart, as flaky history must."""

import re

from bot.diagnosis.compare import likeness
from bot.diagnosis.describe.fingerprint import digest
from bot.diagnosis.log.lines import Log
from bot.diagnosis.scan.error import LogError
from bot.rules.terms import COMPARED_VALUE

_VALUES_WITHIN = 6  # Lines after the message.
_CHANGED = re.compile(rb"(?i)\s*(?:E +)?[-+] ?[^\s+-]")


def signature_of(fingerprint: str, failure: LogError, log: Log, cases: int = 1) -> str:
    """`assert 999 == 1000` is not `assert 0 == 1000`. One error that gives no values keeps its fingerprint."""
    last = min(failure.ceiling or log.length, failure.line + _VALUES_WITHIN)
    below = log.walk(failure.line, last) if 0 < failure.line < last else ()
    values = [likeness.wording(line) for _, line in below if _gives_a_value(line)]
    values += likeness.numbers(failure.message.encode(errors="replace"))
    return digest(fingerprint, repr(values), str(cases)) if values or cases > 1 else fingerprint


def _gives_a_value(line: bytes) -> bool:
    side = COMPARED_VALUE.search(line.decode(errors="replace"))
    return bool(side["value"] if side else _CHANGED.match(line))
