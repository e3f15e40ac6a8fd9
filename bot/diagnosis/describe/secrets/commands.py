"""Passwords that a command takes with no telling name, in a shell's line or in a list of arguments."""

import itertools
import re
from collections.abc import Iterator

from bot.diagnosis.describe.secrets import Span
from bot.diagnosis.describe.secrets.values import GAP, NO_SECRET, read_value

# What stands before the password in each command. Without that, the password is the first argument.
_FLAGS = {
    r"login|sshpass|twine|mysql\w*|mariadb[\w-]*|mongo(?:sh|dump|restore|import|export)?": "-p",
    r"7za?|vsce|ovsx|(?:create|unlock)-keychain": "-p",
    r"(?:redis|valkey)-(?:cli|benchmark)": "-a",
    r"sqlcmd|bcp|zip|unzip|security": "-P",
    r"ldap(?:search|add|modify|delete|whoami)": "-w",
    r"nuget|set-key-partition-list": "-k",
    r"codecov": "-t",
    r"curl": r"-[sSLfkv]*u|-U|--(?:proxy-)?user(?![\w-])",
    rf"(?:cargo|vault){GAP}login|snyk{GAP}auth": None,
}
MAY_RUN_ONE = rf"\b(?:{'|'.join(_FLAGS)})\b"
_NEXT_COMMAND = r" (?:&&|\|\|?) "
_OPTIONS = rf"(?:{GAP}--registry{GAP}[\w-]+|{GAP}-[\w=-]*)*+"
_PORTS = r"[\d.:]+:\d+"


def passwords_in_commands(line: str) -> Iterator[Span]:
    for commands, flag in _FLAGS.items():
        lead = rf".*?{GAP}(?:{flag})=?" if flag else _OPTIONS
        runs = list(re.finditer(rf"(?:(?<![\w.-])|(?<=\\n))(?:{commands})(?:\.exe)?(?={GAP})", line))
        for command, following in itertools.zip_longest(runs, runs[1:]):
            found = re.match(lead, line[command.end() : following.end() if following else None])
            if found and not re.search(_NEXT_COMMAND, found[0]):
                yield from _password(line, command.end() + found.end(), command[0], is_flagged=bool(flag))


def _password(line: str, position: int, command: str, *, is_flagged: bool) -> Iterator[Span]:
    if not (value := read_value(line, position, after_argument=True)):
        return
    text, (start, end) = value.text, value.span
    if command.startswith("curl"):
        user, _, text = text.partition(":")
        start += len(user) + 1
    is_other = text.startswith("--" if value.is_quoted else "-") or re.fullmatch(_PORTS, text)
    is_prose = not is_flagged and text.rstrip(".:").isalpha() and len(text) < 16  # "cargo login failed"
    if not (is_other or is_prose or re.fullmatch(NO_SECRET, text)):
        yield start, end
