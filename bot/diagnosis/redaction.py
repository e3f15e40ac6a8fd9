"""Recognises secrets. A comment's edit history is public, so a leak cannot be taken back."""

import functools
from collections.abc import Iterable, Sequence

from bot.rules.patterns import PatternSet, compile_pattern

MASK = "[redacted]"

_SECRET_NAME = (
    r"(?:passw(?:or)?d|passphrase|secret|token|credentials?"
    r"|(?:api|access|private|account|secret|signing|license)[_-]?key)"
)
# Where a pattern has a group named `secret`, only that is masked.
_SECRETS = (
    r"\bgh[pousr]_[A-Za-z0-9_.-]{20,}|\bgithub_pat_\w{20,}",
    r"\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",
    r"\bAIza[\w-]{35}|\bya29\.[\w.-]{20,}|\bGOCSPX-[\w-]{20,}",
    r"\b(?:xox[abeprs]|xapp|glpat|glrt|sk-ant|sk-proj)-[\w-]{10,}|\bpypi-AgE[\w-]{20,}|\bdckr_pat_[\w-]{20,}",
    r"\b(?:npm_|hf_|[sr]k_(?:live|test)_|sk-|dop_v1_|hvs\.)[A-Za-z0-9]{24,}|\bSG\.[\w-]{20,}\.[\w-]{20,}",
    r"\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?",
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?)(?:-----END|$)",
    r"[A-Za-z][\w+.-]*://[^\s/:@]*:(?P<secret>[^\s/]+)@",
    r"https?://(?P<secret>[\w.-]{20,})@",
    r"hooks\.slack\.com/services/(?P<secret>[\w/]+)",
    r"""(?i)\b(?:authorization|x-api-key|private-token|(?:set-)?cookie)\\?["']?\s*[:=]\s*\\?["']?(?:(?:basic|bearer|token|digest|negotiate)\s+)?(?P<secret>[^\s"'*]{8,})""",
    r"\b(?:Bearer|Basic) (?P<secret>[\w.~+/-]*[\d=][\w.~+/=-]{10,}|[\w.~+/-]{20,}=*)",
    r"""(?i)[?&;](?:[\w-]*(?:signature|credential|token|secret|password)|sig|key|jwt|code)=(?P<secret>[^\s&"']{6,})""",
    # NAME=value, in a shell or on a command line.
    rf"""(?i)(?:{_SECRET_NAME}(?:[_-]\w+)?|[_-](?:pass|pwd|auth|pat))=(?P<secret>"[^"]+"|'[^']+'|[^\s="'*$][^\s"']*)""",
    r"""\b[A-Z][A-Z0-9_]*_KEY=(?P<secret>"[^"]+"|'[^']+'|[^\s="'*$][^\s"']*)""",
    r"(?i)\s--(?:password|token|api-key|secret) +(?P<secret>[^\s*$<-]\S{3,})",
    # "name": "value" and name = 'value', where the quotes show that it is no prose.
    rf"""(?i){_SECRET_NAME}\\?["']?\s*(?::|=>|=)\s*\\?["'](?P<secret>[^"'*\s][^"']{{3,}})["']""",
    # NAME: value, as a runner lists a step's environment.
    r"(?:PASSW(?:OR)?D|SECRET|TOKEN|_KEY|CREDENTIALS?)\s*[:=] +(?P<secret>[^\s*]\S{3,})\s*$",
    rf"(?i){_SECRET_NAME}\s*[:=] +(?P<secret>[\w+/.!@#%-]*(?:\d[\w+/.!@#%-]{{7,}}|[\w+/.!@#%-]{{6,}}\d)[\w+/=.!@#%-]*)",
)


def redact(text: str, patterns: Sequence[str] = ()) -> str:
    """Masks the usual secrets, and whatever the repository's own RE2 `patterns` match."""
    lines = (line.encode(errors="replace") for line in text.split("\n"))
    masked, in_key = [], False
    for line in lines:
        body = in_key and b"-----END" not in line
        masked.append(MASK if body else mask(line, secrets_in(line, patterns)))
        in_key = body or opens_key(line)
    return "\n".join(masked)


def secrets_in(line: bytes, patterns: Sequence[str] = ()) -> list[tuple[int, int]]:
    found = [_SECRETS[index] for index in _builtin_set().search([line]).get(0, ())]
    return sorted(span for source in (*found, *patterns) for span in compile_pattern(source).spans(line, "secret"))


def mask(line: bytes, secrets: Iterable[tuple[int, int]], start: int = 0, end: int | None = None) -> str:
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


@functools.cache
def _builtin_set() -> PatternSet:
    return PatternSet(_SECRETS)
