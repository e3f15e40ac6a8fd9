"""Gives errors with one cause the same fingerprint, across tests, ranks, jobs and runs.

A fingerprint gathers errors that differ in their values. A signature tells them apart, as flaky history must.
"""

import hashlib
import re

from bot.diagnosis import normalise
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.names import without_parameters
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.error import LogError
from bot.rules.terms import COMPARED_VALUE

_ASSERTION = re.compile(r"(?i)assert|expect|should|not (?:equal|close|true|false)|mismatch|null|nil\b|undefined|None")
_VALUES_WITHIN = 6  # Lines after the message.
_CHANGED = re.compile(rb"(?i)\s*(?:E +)?[-+] ?[^\s+-]")


def fingerprint_of(error: LogError, test: str | None, locator: Locator, quoter: Quoter) -> str:
    """It is shown and stored, so no secret goes into it."""
    test = test and quoter.blanked(test)
    message = normalise.gist(quoter.blanked(error.message, error.line), test)
    if error.marks[0].own and not error.is_diagnostic:
        return digest(message, error.rule.id)
    package = filter(None, [locator.package_of(error)])
    if error.is_diagnostic:
        return digest(message, error.capture("file") or "", *package)
    if not _could_be_anywhere(error, message):
        return digest(message, *package)
    return digest(message, str(locator.locate(error) or without_parameters(test or "")), *package)


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=16).hexdigest()


def signature_of(fingerprint: str, error: LogError, log: Log, quoter: Quoter, cases: int) -> str:
    """The fingerprint with the error's values, if it gives any: `assert 999 == 1000` is not `assert 0 == 1000`."""
    last = min(error.ceiling or log.length, error.line + _VALUES_WITHIN)
    below = log.walk(error.line, last) if 0 < error.line < last else ()
    texts = {number: line.decode(errors="replace") for number, line in below if _gives_a_value(line)}
    values = [normalise.wording(text.encode()) for text in texts.values()]
    message = error.message.encode(errors="replace")
    values += normalise.numbers(message)
    if any(quoter.blanked(text, number) != text for number, text in [*texts.items(), (error.line, error.message)]):
        values += [normalise.wording(message), quoter.salt]
    return digest(fingerprint, repr(values), str(cases)) if values or cases > 1 else fingerprint


def _gives_a_value(line: bytes) -> bool:
    side = COMPARED_VALUE.search(line.decode(errors="replace"))
    return bool(side["value"] if side else _CHANGED.match(line))


def _could_be_anywhere(error: LogError, message: str) -> bool:
    """Such a message says too little to tell two errors apart."""
    if error.category == "test":
        return True
    return error.rule.generic and (_ASSERTION.search(message) is not None or " " not in message)
