"""Tokens of vendors that no list knows yet: a short prefix, and then a long random string."""

import re
from collections.abc import Iterator

from bot.diagnosis.redact import Span

_LONG_WORD = re.compile(r"[\w+/.=:-]{23,}", re.ASCII)
_PREFIX = r"(?<![\w.-])(?P<prefix>[^\W_]{2,16}[_.-](?:(?:[A-Z]?[a-z]{1,12}\d{0,2}|[A-Z]{2,8}|\d{1,12})[_.-]{1,2})*+)"
_PREFIXED = (
    _PREFIX + r"(?P<body>[\w-]{20,}+)(?:[.+][\w+-]{12,}+)*+=*",
    r"(?<!/)" + _PREFIX + r"(?P<body>[A-Za-z0-9+/]{32,}+)=*",  # Base64, unless it is part of a path.
)
_DIGEST = r"(?i)(?<![a-z])(?:sha\d{1,3}|md5|blake\w{1,2}|h1)[-:=_]"
# Hexadecimal is how hashes are written too, so there the prefix must not be a word that names or holds one.
_HOLDS_A_HASH = r"(?i)sha|hash|commit|rev|digest|sum|test|te?mp|cache|build|run|job|(?:^|_)u?u?id_"
_HEX = r"(?i)[0-9a-f-]+"
_WHOLE_HASH = r"\b[0-9a-f]{32,}\b"
_UUID = r"[0-9a-f]{12}4[0-9a-f]{3}[89ab][0-9a-f]{15}"
_SYLLABLE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_WORD = r"[A-Z]?(?=[a-z]{0,2}[aeiouy])[a-z]{3,}"


def prefixed_tokens(line: str) -> Iterator[Span]:
    for word in _LONG_WORD.finditer(line):
        if not re.search(_DIGEST, word[0]):
            for source in _PREFIXED:
                found = re.compile(source, re.ASCII).finditer(line, *word.span())
                yield from ((token.start("body"), token.end()) for token in found if _is_token(token))


def looks_random(text: str) -> bool:
    """Names are made of words. In a random string, the kind of character changes about every second one."""
    runs = re.findall(r"[A-Za-z0-9]+", text)
    longest = max(runs, key=len, default="")
    if len(longest) < 10 or len(runs) > 2 + len(text) / 12:
        return False
    if text.islower() or text.isupper():
        return len(longest) >= 24 and len(re.findall(r"\d+", longest)) >= 3 and not re.fullmatch(_HEX, longest)
    return len(re.findall(_SYLLABLE, text)) * 3 >= len(text) and not is_wordy(text)


def is_wordy(text: str) -> bool:
    return sum(map(len, re.findall(_WORD, text))) >= 0.6 * len(text)


def _is_token(token: re.Match[str]) -> bool:
    prefix, body = token["prefix"], token["body"]
    if not re.fullmatch(_HEX, body):
        return looks_random(re.sub(_WHOLE_HASH, "", body))
    if re.fullmatch(_UUID, body):
        return False
    beside = token.string[: token.start()][-1:] + token.string[token.end() : token.end() + 2]
    is_file = re.search(r"[/\\][^n\"]|^/|\.\w", beside)
    return (
        prefix[-1] == "_" and len(body) >= 32 and body.isalnum() and not (is_file or re.search(_HOLDS_A_HASH, prefix))
    )
