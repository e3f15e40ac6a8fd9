"""Passwords that a command takes with no telling name, in a shell's line or in a list of arguments."""

import itertools
import re
from collections.abc import Iterator

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.values import GAP, NO_SECRET, QUOTE, read_value

_ANY = r"""[^\s"',\\]+"""
_OPTIONS = rf"(?:{GAP}--registry{GAP}[\w-]+|{GAP}-[\w=-]*)*+"


def _flag(flag: str) -> str:
    return rf".*?{GAP}(?P<flag>{flag})=?"


def _arguments(*arguments: str) -> str:
    return "".join(rf"{_OPTIONS}{GAP}(?:{argument})" for argument in arguments) + _OPTIONS


# What stands between each command and its password.
_LEADS = {
    r"login|sshpass|twine|mysql\w*|mariadb[\w-]*|mongo(?:sh|dump|restore|import|export)?": _flag("-p"),
    r"7za?|vsce|ovsx|(?:create|unlock)-keychain|altool": _flag("-p"),
    r"(?:redis|valkey)-(?:cli|benchmark)": _flag("-a"),
    r"sqlcmd|bcp|zip|unzip|security|mosquitto_[ps]ub": _flag("-P"),
    r"ldap(?:search|add|modify|delete|whoami)": _flag("-w"),
    r"nuget|set-key-partition-list": _flag("-k"),
    r"openssl": rf"{GAP}(?:enc|aes|des)" + _flag(r"-[kK](?![\w-])"),
    r"ssh-keygen": _flag("-[NP]"),
    r"signtool": _flag(r"/p(?!\w)"),
    r"codecov|anaconda|vercel": _flag(r"-t(?![\w-])"),
    r"cargo|vault": _arguments("login"),
    r"snyk": _arguments("auth"),
    r"cf": _arguments("auth", _ANY),
    r"ngrok": _arguments(rf"(?:config{GAP}add-)?authtoken"),
    r"rabbitmqctl": _arguments("add_user|change_password", _ANY),
    r"mc": _arguments("alias", "set", _ANY, _ANY, _ANY),
    r"htpasswd": rf"(?={GAP}-\w*b)" + _arguments(_ANY, _ANY),
    r"poetry|composer": _arguments("config", rf"http-basic\.{_ANY}{GAP}{_ANY}|(?:pypi-token|github-oauth)\.{_ANY}"),
    r"ConvertTo-SecureString": _arguments(),
}
# These take a user and a password in one argument.
_LEADS_TO_PAIRS = {
    r"curl": _flag(r"-[sSLfkv]*u|-U|--(?:proxy-)?user(?![\w-])"),
    r"skopeo|podman|buildah": _flag(r"--(?:\w+-)?creds"),
    r"lftp|smbclient": _flag("-[uU]"),
    r"bundle": _arguments(rf"config(?:{GAP}set)?", r"[\w/:-]+\.[\w./-]+") + rf"(?={GAP}\w+:(?!//))",
}
MAY_RUN_ONE = rf"\b(?:{'|'.join(_LEADS | _LEADS_TO_PAIRS)})\b|-u\b.*-p\b"
# A folder, a package or a container may be named as a command is.
_COMMAND_START = r"(?:(?<![\w.-])|(?<=\\n))(?<!-p )(?<!--name )(?!(?<=/)login)"
_AFTER_USER = rf"(?<![\w-])-u{GAP}[\w@.-]+(?<!\.py){GAP}(?P<flag>-p)(?={GAP}(?!\d+\b))"
_NEXT_COMMAND = r" (?:&&|\|\|?) "
_PORTS = r"[\d.:]+:\d+"
# A shell's trace, or a list, quotes a flag together with its value. After `-c`, the quotes hold a whole command.
_OPEN_ARGUMENT = (
    rf"""(?:(?:export|(?<![\w-])--?(?![a-z]?c\b)[\w-]+)(?:{QUOTE},)? |(?={QUOTE}-))(?P<quote>{QUOTE})[^\s"']+$"""
)
_REACH = 200


def passwords_in_commands(line: str) -> Iterator[Span]:
    for commands, lead in (_LEADS | _LEADS_TO_PAIRS).items():
        runs = list(re.finditer(rf"{_COMMAND_START}(?:{commands})(?:\.exe)?(?=[ ,\\\"'`])", line))
        for command, following in itertools.zip_longest(runs, runs[1:]):
            found = re.compile(lead).match(line, command.end(), following.end() if following else len(line))
            if found and not re.search(_NEXT_COMMAND, found[0]):
                yield from _password(found, is_pair=commands in _LEADS_TO_PAIRS)
    for found in re.finditer(_AFTER_USER, line):
        yield from _password(found, is_pair=False)


def with_rest_of_argument(line: str, secret: Span) -> Span:
    """In `'--password=two words'`, the secret goes on past the space."""
    start, end = secret
    if line.startswith(" ", end) and (
        opening := re.compile(_OPEN_ARGUMENT).search(line, max(0, start - _REACH), start)
    ):
        closing = line.find(opening["quote"], end, end + _REACH)
        return start, max(end, closing)
    return secret


def _password(lead: re.Match[str], *, is_pair: bool) -> Iterator[Span]:
    if not (value := read_value(lead.string, lead.end(), after_argument=True)):
        return
    text, (start, end) = value.text, value.span
    if is_pair:
        user, *password = re.split(":" if ":" in text else "[,%]", text, maxsplit=1)
        text, start = "".join(password), start + len(user) + 1
    is_other = text.startswith("--" if value.is_quoted else "-") or re.fullmatch(_PORTS, text)
    is_marked = lead.lastgroup == "flag" or is_pair or value.is_quoted
    is_prose = not is_marked and text.rstrip(".:").isalpha() and len(text) < 16  # "cargo login failed"
    if not (is_other or is_prose or re.fullmatch(NO_SECRET, text)):
        yield start, end
