"""Values that a telling name, such as `DB_PASSWORD`, shows to be secret."""

import re
from collections.abc import Iterator

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.random_strings import looks_random
from bot.diagnosis.redact.values import GAP, NO_SECRET, QUOTE, Value, read_value

MAY_NAME_ONE = r"""(?i)(?:pass|pwd|_pw|secret|token|cred|key|auth|cookie|[_-]pat)[\w.-]*\\*["']?\]?[ \t:=,}&]"""
_NAMING = re.compile(
    rf"(?<![\w.-])(?P<name>[\w.-]++)(?P<closing>{QUOTE}\]?|\](?= =>))?"
    r"(?P<sign> *+(?:=>|:=|=(?!=)|:(?!:)|,) *+|[ \t]++(?:\| ++)?|(?=}))"
)
# A record gives the name in one field and the value in another, perhaps with its type in between.
_VALUE_FIELD = (
    rf"(?:\s|\\+[nrt]|\{{|(?:{QUOTE})?(?:[Tt]ype|sensitive)(?:{QUOTE})?: ?[^\s,]+,)*+"
    rf"(?:--|{QUOTE})?(?:(?:Parameter)?[Vv]alue(?:{QUOTE})? *(?:=>|[:=]) *|(?<=--)(?:value|body) +)"
)
_VALUE_FIRST = rf"\b[Vv]alue(?:{QUOTE})?: *(?=[^{{}}]*, *(?:{QUOTE})?(?:[Nn]ame|[Kk]ey)(?:{QUOTE})?: *(?:{QUOTE})?$)"
_SETTER = rf"\b(?:(?:config|configure|secrets?){GAP}(?:set|--\w+)|git{GAP}config|setx|setenv|ENV){GAP}(?:\S*:)?$"
_REACH = 200
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# These two see a name as its words: `dbPassword2` is `db_password`.
_PASSWORD_NAME = re.compile(r"(?:passw(?:or)?d|passphrase|(?:store|key)pass|secrets?)(?:_|$)|(?:^|_)pwd$|_pw$")
_TOKEN_NAME = re.compile(
    r"(?:token|credentials?|creds|(?:api|access|private|account|secret|signing|license|encryption|master|subscription)_?key)"
    r"(?:_|$)|(?:^|_)(?:pass|auth|authorization|cookie)$|_pat$"
)
_KEY_VARIABLE = re.compile(r"[A-Z0-9_]+(?<!CACHE)(?<!PRIMARY)(?<!PUBLIC)_KEY")
_ABOUT_A_SECRET = re.compile(
    r"_(?:file|path|dir|name|count|length|size|type|expiry|timeout|ttl|stdin|token_(?:ids?|ur[il]))$"
)
_CODE = re.compile(r"[a-z_][a-z0-9]*[._][\w.]*[(\[].*|(?:self|this)\.[\w.]+")
# Colons also join the parts of an address: a file and its line, a package's coordinates, a Gradle task.
_ADDRESS = re.compile(r"[\w-]+\.[\w.-]+:\d{1,4}(?![\w!@#$%&*])|(?:com|org|io|net|dev)\.[a-z\d.-]+(?<!password):[a-z]")
_TASK = re.compile(r"(?<=[\w ':]:)[\w-]+:(?:[a-z]+(?:[A-Z][a-z]+)*|[a-z-]+:[\w:-]{1,200})(?![^\s'.,])")
_ERROR = re.compile(r"[\w.]*[a-z](?:Error|Exception):?")
_VARIABLE = re.compile(r"[A-Z]{2,}(?:_[A-Z][A-Z\d]*)+[.,]?")
_GENERATED = re.compile(r"(?=.*\d).{6,}|[^_]{16,}")


def named_secrets(line: str) -> Iterator[Span]:
    masked_to = 0
    for naming in _NAMING.finditer(line):
        if naming.end() >= masked_to and _is_telling(naming["name"]) and (value := _secret_of(naming)):
            masked_to = max(masked_to, value.span[1])
            yield value.span


def _secret_of(naming: re.Match[str]) -> Value | None:
    line, sign = naming.string, naming["sign"].strip()
    is_apart = sign in ("", ",", "|")
    if (is_apart or line.startswith("{", naming.end())) and (value := _in_record(naming)):
        return None if re.fullmatch(NO_SECRET, value.text) else value
    value = read_value(line, naming.end())
    if not value or re.fullmatch(NO_SECRET, value.text) or _is_only_a_name(naming, value):
        return None
    if not (is_apart or value.is_quoted) and _words(naming["name"]).endswith("passphrase") and _starts_line(naming):
        return value._replace(span=(value.span[0], len(line.rstrip())))
    is_assigned = not is_apart or _is_flag(naming["name"])
    return value if (_is_secret if is_assigned else _is_paired)(naming, value) else None


def _is_only_a_name(naming: re.Match[str], value: Value) -> bool:
    """What follows names a package, a place, an error or a missing variable, which the reader needs."""
    line, name, sign = naming.string, naming["name"], naming["sign"]
    if _is_flag(name):
        return value.text == name.lstrip("-").upper().replace("-", "_")  # As in a line of usage.
    if sign == ":":
        return bool(_ADDRESS.match(line, naming.start()) or _TASK.match(line, naming.start()))
    if sign.strip() != ":" or naming["closing"]:
        return False
    if _ERROR.fullmatch(name) and not value.is_quoted:
        return value.text.isalpha() and not looks_random(value.text)
    return bool(_ERROR.fullmatch(value.text) or (_is_in_prose(naming) and _VARIABLE.fullmatch(value.text)))


def _is_in_prose(naming: re.Match[str]) -> bool:
    return naming.string[max(0, naming.start() - _REACH) : naming.start()].rstrip()[-1:].isalpha()


def _starts_line(naming: re.Match[str]) -> bool:
    return naming.start() < _REACH and not naming.string[: naming.start()].strip(" |")


def _in_record(naming: re.Match[str]) -> Value | None:
    """As in `{"name": "DB_PASSWORD", "value": "…"}`, in either order."""
    line, start = naming.string, naming.start()
    field = re.compile(_VALUE_FIELD).match(line, naming.end()) or re.compile(_VALUE_FIRST).search(
        line, max(0, start - 10 * _REACH), start
    )
    return read_value(line, field.end()) if field else None


def _is_paired(naming: re.Match[str], value: Value) -> bool:
    """As in `("password", "…")` and `config set token …`. Lists of names and sentences look much the same."""
    line = naming.string
    before = line[max(0, naming.start() - _REACH) : naming.start()]
    if re.search(_SETTER, before) or (re.fullmatch(r"[\w+/=-]{20,}", value.text) and looks_random(value.text)):
        return not value.text.startswith("--")
    if not naming["closing"] and "," not in naming["sign"]:
        if value.is_quoted:  # As in SQL.
            return naming["name"].lower() in ("password", "passphrase") and value.text[0].strip() != ""
        is_row = naming["sign"] != " " and _VARIABLE.fullmatch(naming["name"]) and _starts_line(naming)
        return bool(is_row and _GENERATED.fullmatch(value.text)) and not line[value.end :].strip(" |")
    if not (naming["closing"] and value.is_quoted and "," in naming["sign"]) or line.startswith(":", value.end):
        return False
    is_first = re.search(rf"[(\[{{] ?[bu]?{QUOTE}$", before)
    return bool(is_first and (line.startswith(")", value.end) or _GENERATED.fullmatch(value.text)))


def _is_flag(name: str) -> bool:
    return name.startswith("-")


def _words(name: str) -> str:
    return "_".join(_WORD.findall(name)).lower()


def _is_telling(name: str) -> bool:
    words = _words(name)
    if name == "PWD" or _ABOUT_A_SECRET.search(f"_{words}"):
        return False
    return bool(_PASSWORD_NAME.search(words) or _TOKEN_NAME.search(words) or _KEY_VARIABLE.fullmatch(name))


def _is_secret(naming: re.Match[str], value: Value) -> bool:
    """As in `NAME=value`, `name: value`, `"name": "value"`, `--name value` and `["--name", "value"]`.

    Logs also quote source code and prose about secrets, a parser's tokens, and tests that PASS.
    """
    name, sign, line = naming["name"], naming["sign"], naming.string
    text = value.text
    if name.upper() == "PASS" and sign != "=" and not naming["closing"]:
        return name == "pass" and _is_chosen(value, line)
    if value.is_quoted:
        is_prose = name == "token" and ":" in sign and _is_in_prose(naming)
        return not is_prose or bool(_GENERATED.fullmatch(text))
    if _CODE.fullmatch(text) or (text == name and not name.isupper()):
        return False
    if sign == "=" or _GENERATED.fullmatch(text):
        return True
    # People choose passwords, which can look like any word.
    may_be_a_word = name.isupper() or bool(_PASSWORD_NAME.search(_words(name).removesuffix("secrets")))
    stands_alone = _is_flag(name) or not line[value.end :].strip(" ,;}")
    return may_be_a_word and stands_alone and len(text) > 3


def _is_chosen(value: Value, line: str) -> bool:
    """After `pass:`, which is also how test runners count and name what passed."""
    is_result = re.fullmatch(r"[\d.%/]+|(?i:test).*|.*(?:::|\.[a-z]{1,4}$).*", value.text)
    return not is_result and (value.is_quoted or not line[value.end :].strip(" ,;}") or looks_random(value.text))
