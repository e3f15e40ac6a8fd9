"""Gives failures with one cause the same fingerprint, across tests, ranks, jobs and runs."""

import functools
import hashlib
import re

from bot.diagnosis.describe.location import Locator
from bot.diagnosis.names import parts_of, without_parameters
from bot.diagnosis.scan.error import LogError

_TEMPORARY = re.compile(r"(?:/tmp|/var/folders|/_temp|[\\/]Temp)[\\/][^\s'\":]*")
_HEXADECIMAL = re.compile(
    r"\b(?:0x[0-9a-fA-F]+|[0-9a-f]{8}-[0-9a-f-]{27}|(?=[a-f]{0,64}\d)[0-9a-f]{7,64})\b|@[0-9a-f]{5,}"
)
# A number that is part of a name or a code says which error it is: TS2345, E501, utf8, HTTP 404, exit status 137.
_NUMBER = re.compile(
    r"(?P<kept>(?:\b[A-Za-z]{1,3}|\b(?i:errno|signal|http|http error|status|status code|code):? )\d{1,5}\b)"
    r"|-?\d[\d.,]*(?:e[-+]?\d+)?(?: ?(?:[KMGT]i?B|bytes|[mµn]?s)\b)?"
)
_ASSERTION = re.compile(r"(?i)assert|expect|should|not (?:equal|close|true|false)|mismatch|null|nil\b|undefined|None")
_TEST_FUNCTION = re.compile(r"\b(?:__main__\.)?(?:[A-Z]\w*\.)?test_\w+")
_LONGEST = 400


def fingerprint_of(failure: LogError, test: str | None, locator: Locator) -> str:
    message = normalised(failure.message, test)
    if failure.marks[0].own and not failure.is_diagnostic:
        return digest(message, failure.rule.id)
    package = filter(None, [locator.package_of(failure)])
    if failure.is_diagnostic:
        return digest(message, failure.capture("file") or "", *package)
    if not _could_be_anywhere(failure, message):
        return digest(message, *package)
    return digest(message, str(locator.locate(failure) or without_parameters(test or "")), *package)


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=16).hexdigest()


def normalised(message: str, test: str | None = None) -> str:
    message = message[:_LONGEST]
    if test:
        message = _TEST_FUNCTION.sub("T", message.replace(test, "T"))
        if len(name := without_parameters(parts_of(test)[-1])) > 5:
            message = message.replace(name, "T")
    return _without_numbers(message)


@functools.lru_cache(maxsize=512)
def _without_numbers(message: str) -> str:
    message = _HEXADECIMAL.sub("0", _TEMPORARY.sub("TMP", message))
    return " ".join(_NUMBER.sub(lambda number: number["kept"] or "0", message).split())[: _LONGEST * 3 // 4]


def _could_be_anywhere(failure: LogError, message: str) -> bool:
    """Such a message says too little to tell two errors apart."""
    if failure.category == "test":
        return True
    return failure.rule.generic and (_ASSERTION.search(message) is not None or " " not in message)
