"""Values that a name shows to be secret. Under `DB_PASSWORD` any value is. Under `token`, words and numbers are not."""

import functools
import re
from collections.abc import Iterator
from enum import Enum, auto

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.randomness import PUBLIC_KEYS
from bot.diagnosis.redact.values import GAP, QUOTE, REACH, Value, read_value

NAME = r"(?i:pass(?:[^ei]|$)|pwd|[_=]pw|secret|token|cred|key(?:[^e]|$)|auth|cookie|[_-]pat|mnemonic)[\w.-]*"
_NAMING = (
    rf"(?<![\w.-])(?P<name>[\w.-]++)(?P<closing>{QUOTE}\]?|\](?= =>))?"
    r"(?P<sign> *+(?:=>|:=|=(?!=)|:(?!:)|,) *+(?:[|>]-? ++)?|[ \t]++(?:\| ++)?|(?=}))"
)
# A record gives the name in one field and the value in another, perhaps with its type in between.
_VALUE_FIELD = (
    rf"(?:\s|\\+[nrt]|\{{|(?:{QUOTE})?(?:[Tt]ype|sensitive)(?:{QUOTE})?: ?[^\s,]+,)*+"
    rf"(?:--|{QUOTE})?(?:(?:Parameter)?[Vv]alue(?:{QUOTE})? *(?:=>|[:=]) *|(?<=--)(?:value|body) +)"
)
_VALUE_FIRST = rf"\b[Vv]alue(?:{QUOTE})?: *(?=[^{{}}]*, *(?:{QUOTE})?(?:[Nn]ame|[Kk]ey)(?:{QUOTE})?: *(?:{QUOTE})?$)"
_SETTER = rf"\b(?:(?:config|configure|secrets?){GAP}(?:set|--\w+)|git{GAP}config|setx|setenv|ENV){GAP}(?:\S*:)?$"
_OPENS_PAIR = rf"[(\[{{] ?[bu]?{QUOTE}$"
# Colons also join the parts of an address: a file and its line, a package's coordinates, a Gradle task, an image's tag.
_ADDRESS = (
    r"[\w-]+\.[\w.-]+:\d{1,4}(?![\w!@#$%&*])|(?:com|org|io|net|dev)\.[a-z\d.-]+(?<!password):[a-z]"
    r"|(?<=[\w ':]:)[\w-]+:[a-z][A-Za-z:-]{1,200}(?![^\s'.,])|(?<=\w/)[a-z-]+(?<!password):"
)

# These see a name as its words: `dbPassword2` is `db_password`.
_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
_PASSWORD_NAME = (
    r"(?:passw(?:or)?d|passphrase|(?:store|key|ssh)pass|_secret|(?:api|access|private|secret)_?key)(?:_|$)"
    r"|(?:^|_)pwd?$|_pass$"
)
_TOKEN_NAME = r"(?:token|secrets?|credentials?|creds)(?:_|$)|(?:^|_)(?:pass|auth|authorization|cookie)$|_(?:pat|key)$"
_ABOUT_A_SECRET = (
    r"_(?:file|path|dir|name|count|length|size|type|expiry|timeout|ttl|stdin|ur[il]|token_ids?|policy|algorithm|method)$"
    rf"|_(?:{PUBLIC_KEYS})_key$"
)

# What a validator says of a password, and what stands for a variable that is missing.
_REMARK = (
    r"(?i:(?:[a-z']+[ _-])*(?:is|not|too|must|can't|required|missing|invalid|blank|empty|weak|short|incorrect|mismatch"
    r"|wrong|or|and|instead|expects|requires|needs)(?:[ _-][\w',]+)*[.!]?)"
)
_VARIABLE = r"[A-Z]{2,}(?:_[A-Z][A-Z\d]*)+[.,]?"
_MADE_UP = r"(?=.*(?:[A-Za-z]\d|\d[A-Za-z]|\w[!#$%&*^]|[A-Z][a-z]+[_@]\d))\S{6,}|[a-z]{16,}"
_TERM = (
    r"(?i)(?:oauth|sha|base|utf|u?int|float|argon|[hre]s|ed|ipv|pbkdf|latin|u\+)\d\w{0,8}\W?"
    r"|\d+[a-z]{1,3}|.*::.*|\S+\.[a-z]{1,4}(?::\d+)*"
    r"|[a-z]+(?:[-/.](?:[a-z]+|[a-z]?\d+[a-z]?))+(?:-\w{5,6})?"  # A resource's name, which may end at random.
)
_IN_CODE = rf"[A-Za-z_]+(?:\.[A-Za-z_]+)+|[a-z_]*_{NAME}"
# A value that a test or a validator reports, with no name of its own.
REPORTED = r"""(?i:assert|actual|received|got|was|is|value|fill|where)[ :=(]{1,4}["'](?P<value>[^\s"']{6,99})["']"""


class _Bar(Enum):
    """What a name lets stay."""

    NOTHING = auto()
    WORDS = auto()


def named_secrets(line: str) -> Iterator[Span]:
    masked_to = 0
    for naming in re.finditer(_NAMING, line):
        if naming.end() >= masked_to and (bar := _bar_of(naming["name"])) and (value := _secret_of(naming, bar)):
            masked_to = value.span[1]
            yield value.span


def reported_passwords(line: str, near: str) -> Iterator[Span]:
    """As in `assert 'hunter2' == 'x'`, under the source line that says which password it is."""
    if re.search(r"(?i)passw(?:or)?d(?! auth)|secret_?key", near[:REACH] + line):
        yield from (found.span("value") for found in re.finditer(REPORTED, line) if is_made_up(found["value"]))


def is_made_up(text: str) -> bool:
    """Whether it is more than words and numbers: `hunter2`, but not `expired`, `user-42` or `oauth2`."""
    return bool(re.fullmatch(_MADE_UP, text)) and not re.fullmatch(_TERM, text[:REACH])


@functools.lru_cache(maxsize=4096)
def _bar_of(name: str) -> _Bar | None:
    if not re.search(NAME, f"_{name}") or name in ("PWD", "PASS"):
        return None
    words = "_".join(re.findall(_WORD, name)).lower()
    if re.search(_ABOUT_A_SECRET, f"_{words}"):
        return None
    password = re.search(_PASSWORD_NAME, words)
    is_variable = name.isupper() and (password or words.endswith(("token", "secret", "mnemonic")))
    if is_variable or (password and password.end() == len(words)):
        return _Bar.NOTHING
    return _Bar.WORDS if password or re.search(_TOKEN_NAME, words) else None


def _secret_of(naming: re.Match[str], bar: _Bar) -> Value | None:
    line, name = naming.string, naming["name"]
    if value := _in_record(naming):
        return value if bar is _Bar.NOTHING or is_made_up(value.text) else None
    if naming["sign"] == ":" and re.compile(_ADDRESS).match(line, naming.start()):
        return None
    value = read_value(line, naming.end())
    if not value or value.text in (name, name.lstrip("-").upper().replace("-", "_")):
        return None
    if bar is _Bar.NOTHING and name.isupper() and line[:REACH].lstrip().startswith(f"{name}: ") and not value.is_quoted:
        rest = line[value.span[0] :].rstrip()  # As a step's `env` is listed.
        return None if re.fullmatch(_REMARK, rest[:REACH]) else value._replace(span=(value.span[0], len(line.rstrip())))
    if bar is _Bar.NOTHING and _is_assigned(naming, value):
        return value
    is_listed = "," in naming["sign"] and not (value.is_quoted and re.search(_OPENS_PAIR, _before(naming)))
    is_prose = not naming["sign"].strip() and bar is _Bar.WORDS and not (value.is_quoted or _is_set(naming))
    return value if is_made_up(value.text) and not (is_prose or (is_listed and not _is_set(naming))) else None


def _is_assigned(naming: re.Match[str], value: Value) -> bool:
    """Whether the value is given to the name. Logs also hold sentences about passwords, and lists of fields."""
    line, name, sign = naming.string, naming["name"], naming["sign"].strip()
    if name.isupper() and naming["sign"] == "=":
        return True
    if re.fullmatch(_REMARK, value.text[:REACH]) or (not value.is_quoted and re.fullmatch(_IN_CODE, value.text)):
        return False
    if _is_set(naming) or sign == "=":
        return sign == "=" or not re.fullmatch(r"[a-z]{1,3}", value.text)  # Not `--password on the command line`.
    if sign == ",":  # As in `("password", "…")`.
        return line.startswith(")", value.end) and bool(re.search(_OPENS_PAIR, _before(naming)))
    if sign in ("", "|"):  # As in SQL.
        return value.is_quoted and not naming["closing"] and name.lower() == "password" and value.text[0] != " "
    if not name.isupper() and (len(value.text) < 4 or name.lower().endswith("key")):  # No key is a plain word.
        return False
    if value.is_quoted:
        return name.isupper() or not re.fullmatch(r"[\w']+(?: [\w',]+){2,}[.!]?", value.text)
    is_last = not line[value.end : value.end + REACH].strip(" ,;}")
    return is_last and not re.fullmatch(_VARIABLE, value.text)


def _is_set(naming: re.Match[str]) -> bool:
    """As in `--token …` and `config set token …`."""
    return naming["name"].startswith("-") or bool(re.search(_SETTER, _before(naming)))


def _in_record(naming: re.Match[str]) -> Value | None:
    """As in `{"name": "DB_PASSWORD", "value": "…"}`, in either order."""
    line, start = naming.string, naming.start()
    if naming["sign"].strip() not in ("", ",", "|") and not line.startswith("{", naming.end()):
        return None
    field = re.compile(_VALUE_FIELD).match(line, naming.end())
    field = field or re.compile(_VALUE_FIRST).search(line, max(0, start - 2 * REACH), start)
    return read_value(line, field.end()) if field else None


def _before(naming: re.Match[str]) -> str:
    return naming.string[max(0, naming.start() - REACH) : naming.start()]
