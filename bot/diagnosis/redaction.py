"""Recognises secrets, by their shape or by the name that they are given.

A comment's edit history is public, so a leak cannot be taken back. Where in doubt, this masks.
"""

import functools
import re
from collections.abc import Iterable, Iterator

from bot.rules.patterns import PatternSet, compile_pattern

MASK = "[redacted]"

Span = tuple[int, int]

_ISSUED = (
    r"gh[pousr]_[\w.-]{30,}|github_pat_\w{20,}",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{16,}|[\w.~-]{3}[78]Q~[\w.~-]{30,}",
    r"AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}",
    r"(?:xox[abeprs]|xapp|glpat|glrt|sk-ant|sk-proj)-[\w-]{10,}|pypi-AgE[\w-]{20,}|dckr_pat_[\w-]{20,}",
    r"(?:npm_|hf_|[sr]k_(?:live|test)_|whsec_|sk-|dop_v1_|hvs\.|AGE-SECRET-KEY-)[A-Za-z0-9]{24}[\w-]*",
    r"SG\.[\w-]{20,}\.[\w-]{20,}",
    r"eyJ[\w-]{8,}\.\.?[\w-]{8,}(?:\.[\w-]+)*",  # A JWT, signed or encrypted.
    r"LS0tLS1CRUdJTi[\w+/=-]{30,}",  # A PEM block in base64.
)
_AFTER_HEADER = r"""\\?["']?\s*(?:[:=]>?|,)\s*\[?b?\\?["']?"""
_ARGUMENT = r"""["']?(?P<secret>[^\s"'*$-][^\s"']*)"""
# Where a pattern has a group named `secret`, only that is masked.
_SHAPES = (
    *(rf"(?:\b|_|\\[nrt]|%[0-9A-F]{{2}})(?P<secret>{token})" for token in _ISSUED),
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?[A-Za-z0-9+/]{16}.*?)(?:-----END|$)",
    r"(?P<secret>[A-Za-z0-9+/]{4}[\w+/=\\]*(?: [\w+/=]+)*) ?-----END [A-Z ]*PRIVATE KEY",
    # In addresses. A slash may be in a password, but after digits it follows a port.
    r"://[^\s/:]*:(?P<secret>[^\s/]+|\d*[^\s\d/@][^\s/@]*/[^\s@]*)@",
    r"://(?P<secret>[\w.-]{20,})(?::[^\s/@]*)?@",
    r"\w:(?P<secret>[^\s:]+)@(?:tcp|unix)\(",
    r"jdbc:oracle:\w+:\w+/(?P<secret>[^\s@]+)@",
    r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|api\.telegram\.org)/(?P<secret>[\w/:-]+)",
    r"(?i)(?:[?&;]|\\u0026|%3F|%26)(?:[\w-]*(?:signature|credential|token|secret|password)|sig|hmac|key|jwt|code)"
    r"""(?:=|%3D)(?P<secret>[^\s&"']{6,})""",
    # In headers.
    rf"""(?i)authorization{_AFTER_HEADER}(?:basic|bearer|token|negotiate) +(?P<secret>[^\s"'*\]]+)""",
    rf"""(?i)authorization{_AFTER_HEADER}[\w-]+ +(?P<secret>\w+=.+|[^\s"']*\d[^\s"']{{5,}}|[^\s"']{{16,}})""",
    rf"""(?i)cookie{_AFTER_HEADER}(?P<secret>[\w.-]+=[^"']+)""",
    r"\b(?:[Bb]earer|Basic) (?P<secret>[\w.~+/-]*[\d=][\w.~+/=-]{10,}|[A-Za-z0-9.~+/-]{20,}=*)",
    # In commands and files that give a password no telling name.
    rf"""\bcurl\b.* (?:-u|--user)[ =]?["']?[^\s:]+:{_ARGUMENT}""",
    rf"(?:\blogin\b.*|\bsshpass) -p +{_ARGUMENT}",
    rf"\b(?:mysql|mariadb)\w* (?:.* )?-p{_ARGUMENT}",
    r"\blogin \S+ password (?P<secret>\S+)",
    r"(?:::add-mask::|sonar\.login=)(?P<secret>[^\s*]\S*)",
    r"(?i)<[\w.-]*(?:password|passphrase|secret|token|apikey)>(?P<secret>[^<$]+)</",
)

# A quick test for lines that may give a value to a telling name.
_MAY_NAME_ONE = r"""(?i)(?:pass|pwd|secret|token|credential|key|auth|cookie|[_-]pat)[\w.-]*\\?["']?\]?[ :=,]"""
_NAMING = re.compile(
    r"""(?<![\w.-])(?P<name>[\w.-]++)(?P<closing>\\?["']\]?)?(?P<sign> *+(?:=>|:=|=(?!=)|:(?!:)|,) *+| ++)"""
)
_VALUE = re.compile(
    r"""[bru]?(?P<quote>\\?["'`])(?P<quoted>(?:\\.|.)*?)(?:(?P=quote)|\Z)|(?P<bare>\S*[^\s,;)\]}"'])""", re.DOTALL
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# These two see a name as its words: `dbPassword2` is `db_password`.
_PASSWORD_NAME = re.compile(r"(?:passw(?:or)?d|passphrase|secrets?)(?:_|$)|(?:^|_)pwd$")
_TOKEN_NAME = re.compile(
    r"(?:token|credentials?|(?:api|access|private|account|secret|signing|license|encryption|master|subscription)_?key)"
    r"(?:_|$)|(?:^|_)(?:pass|auth|authorization|cookie)$|_pat$"
)
_KEY_VARIABLE = re.compile(r"[A-Z0-9_]+(?<!CACHE)(?<!PRIMARY)(?<!PUBLIC)_KEY")
_ABOUT_A_SECRET = re.compile(r"_(?:file|path|dir|name|count|length|size|type|expiry|stdin|token_(?:ids?|ur[il]))$")
_NO_SECRET = re.compile(
    r"\W*|\[redacted\]?|<[\w/| -]+>|\$\{.*|\$\(.*|\$[A-Z][A-Z_]*|[~.]*/[a-z0-9_.-]+/[a-z0-9_./-]+"
    r"|(?i:true|false|none|null|nil|undefined|str|string|missing|required|must|flag|option|argument)"
)
_CODE = re.compile(r"[a-z_][a-z0-9]*[._][\w.]*[(\[].*|(?:self|this)\.[\w.]+")
_GENERATED = re.compile(r"(?=.*\d).{6,}|[^_]{16,}")


def redact(text: str) -> str:
    lines = (line.encode(errors="replace") for line in text.split("\n"))
    masked, in_key = [], False
    for line in lines:
        body = in_key and b"-----END" not in line
        masked.append(MASK if body else mask(line, secrets_in(line)))
        in_key = body or opens_key(line)
    return "\n".join(masked)


def secrets_in(line: bytes) -> list[Span]:
    hits = _builtin_set().search([line]).get(0, ())
    shapes = [_SHAPES[index] for index in hits if index < len(_SHAPES)]
    spans = [span for source in shapes for span in compile_pattern(source).spans(line, "secret")]
    if len(_SHAPES) in hits:
        spans += _named_secrets(line.decode("latin-1"))  # One character for each byte, so the positions agree.
    return sorted(spans)


def mask(line: bytes, secrets: Iterable[Span], start: int = 0, end: int | None = None) -> str:
    """The part of the line from `start` to `end`, in which even the edge of a secret is masked."""
    end = len(line) if end is None else end
    pieces, masked_to = [], -1
    for first, last in secrets:
        if first < end and last > start:
            if first > masked_to:
                pieces += [line[start : max(start, first)], MASK.encode()]
            start = masked_to = min(last, end)
    return b"".join([*pieces, line[start:end]]).decode(errors="replace")


def opens_key(line: bytes) -> bool:
    return b"PRIVATE KEY" in line and line.rfind(b"-----BEGIN") > line.rfind(b"-----END")


def _named_secrets(line: str) -> Iterator[Span]:
    """As in `NAME=value`, `name: value`, `"name": "value"`, `--name value` and `["--name", "value"]`."""
    masked_to = 0
    for naming in _NAMING.finditer(line):
        name, sign = naming["name"], naming["sign"].strip()
        is_flag = name.startswith("--")
        if naming.end() < masked_to or (sign in ("", ",") and not is_flag) or not _is_telling(name):
            continue
        if (value := _VALUE.match(line, naming.end())) and _is_secret(naming, value):
            start, masked_to = value.span("quoted" if value["quote"] else "bare")
            yield start, masked_to


def _words(name: str) -> str:
    return "_".join(_WORD.findall(name)).lower()


def _is_telling(name: str) -> bool:
    words = _words(name)
    if name == "PWD" or _ABOUT_A_SECRET.search(f"_{words}"):
        return False
    return bool(_PASSWORD_NAME.search(words) or _TOKEN_NAME.search(words) or _KEY_VARIABLE.fullmatch(name))


def _is_secret(naming: re.Match[str], value: re.Match[str]) -> bool:
    """Logs also quote source code and prose about secrets, a parser's tokens, and tests that PASS."""
    name, sign, line = naming["name"], naming["sign"], naming.string
    text = value["quoted"] if value["quote"] else value["bare"]
    if _NO_SECRET.fullmatch(text) or (name.upper() == "PASS" and sign != "=" and not naming["closing"]):
        return False
    if value["quote"]:
        is_prose = name == "token" and ":" in sign and line[: naming.start()].rstrip()[-1:].isalpha()
        return not is_prose or bool(_GENERATED.fullmatch(text))
    if _CODE.fullmatch(text) or (text == name and not name.isupper()):
        return False
    if sign == "=" or _GENERATED.fullmatch(text):
        return True
    # People choose passwords, which can look like any word.
    may_be_a_word = name.isupper() or bool(_PASSWORD_NAME.search(_words(name)))
    stands_alone = name.startswith("--") or not line[value.end() :].strip(" ,;}")
    return may_be_a_word and stands_alone and len(text) > 3


@functools.cache
def _builtin_set() -> PatternSet:
    return PatternSet((*_SHAPES, _MAY_NAME_ONE))
