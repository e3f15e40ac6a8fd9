"""A config file's bytes to YAML nodes, with syntax errors told in a way that says how to mend them."""

import re
from collections.abc import Iterator
from itertools import islice

import yaml

from bot.rules.config import limits
from bot.rules.config.errors import ErrorList, Fault, Unreadable, quoted

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_VALUE_BYTES = 32  # What a value costs beyond its text, so that a million empty ones count too.
_TOO_DEEP = f"values are nested deeper than the limit of {limits.MAX_DEPTH} levels"

_LINE_BREAK = re.compile(r"\r*\n|\r")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_INDENT = re.compile(r"^ *[\u2000-\u200b\u202f\u3000]")
# No comment starts so, but `#12`, `#\d+`, `#{number}` and `##[error]` do.
_NOT_A_COMMENT = re.compile(r"(?<! ) +(##?[\d\\(\[{].*)")

_BEFORE_VALUE = r"^ *(?:(?:- +)?[\w./-]+: +|- +(?![\w./-]+:))"
_OPEN_QUOTE = _BEFORE_VALUE + r"""(?:\[ *)?(?:(')(?:[^']|'')*+|(")(?:[^"\\]|\\.?)*+)$"""
# YAML takes such a line for the start of a text, and may stumble only on the next.
_SLIPS = (
    (r"^(<{7}|={7}|>{7})", "this line is left over from a merge conflict"),
    (r"^ *-\w+:", "a list's dash must be followed by a space"),
    (r"^[ -]*\w+:[^ /]", "a key's colon must be followed by a space"),
)
# What a line that YAML refused looks like, and what to do about it.
_REMEDIES = (
    (r"^[ -]*\t", "this line is indented with a tab; YAML allows only spaces"),
    (r": +\[(?:.*, *)?[\w-]+\[\w+\][,\]]", "in a list in brackets, a name that holds brackets must be in quotes"),
    (r"^```", "this line is a Markdown code fence; remove it"),
    (r'"[^"]*\\[^"\\nt]', "in double quotes YAML reads a backslash as an escape; put the value in single quotes"),
    (r"(: +|^ *- +|[\[,] *)\*", "YAML reads a leading `*` as an alias; define its anchor, or put the value in quotes"),
    (_BEFORE_VALUE + r"'.*[^']'[^'].*' *$", "inside single quotes, write a quote twice: ''"),
    (
        _BEFORE_VALUE + r"([@`%]|\{\w+\}|\[.*\][^ ])",
        "YAML gives this value's first character a meaning; put it in single quotes",
    ),
    (_BEFORE_VALUE + r"""[^'"{\[ ].*:( |$)""", "a value that holds `: ` or ends with `:` must be in single quotes"),
    *_SLIPS,
)


def parse(data: bytes | str, findings: ErrorList) -> yaml.Node | None:
    """The file's one document, or None if it is empty. Raises `Unreadable`."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > limits.MAX_FILE_BYTES:
        raise Unreadable(1, f"the file is larger than the limit of {limits.MAX_FILE_BYTES // 1024} KiB")
    text = _LINE_BREAK.sub("\n", _decode(data) if isinstance(data, bytes) else data).lstrip("\ufeff")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # They come with a paste from a web page. Logs lose them too.
    _refuse_invisible_characters(text)
    try:
        _refuse_excess(text)
        documents = [node for node in yaml.compose_all(text, _LOADER) if not is_empty(node)]
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text.split("\n")) from None
    if len(documents) > 1:
        raise Unreadable(line_of(documents[1]), "a second YAML document starts here; remove the `---` before it")
    findings.warnings.update(islice(_values_cut_short(text), limits.MAX_FAULTS))
    return documents[0] if documents else None


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def _decode(data: bytes) -> str:
    import charset_normalizer  # It is slow to import, and the packs come as text.

    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=1).best()
    if found is None:
        raise Unreadable(1, "the file is not Unicode text; save the file as UTF-8")
    return str(found)


def _refuse_invisible_characters(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if found := _UNPRINTABLE.search(line):
            remedy = "save the file as UTF-8" if found[0] == "\0" else "remove it"
            raise Unreadable(number, f"this line holds the control character U+{ord(found[0]):04X}; {remedy}")
        if _ODD_INDENT.match(line):
            raise Unreadable(number, "this line is indented with a typographic space; use plain ones")


def _refuse_excess(text: str) -> None:
    """Measures the document before it is built: the composer recurses in C, where a deep file kills the process."""
    size = 0
    anchored: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = _VALUE_BYTES + len(event.value)
            size += anchored[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += anchored.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            anchored[event.anchor] = limits.MAX_EXPANDED_BYTES  # An alias inside its own anchor never ends.
            unclosed.append((event.anchor, size))
            size += _VALUE_BYTES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_before = unclosed.pop()
            anchored[anchor] = size - size_before

        line = event.start_mark.line + 1 if event.start_mark else 1
        if len(unclosed) > limits.MAX_DEPTH:
            raise Unreadable(line, _TOO_DEEP)
        if size > limits.MAX_EXPANDED_BYTES:
            limit = f"{limits.MAX_EXPANDED_BYTES // 1024**2} MiB"
            raise Unreadable(line, f"with its YAML aliases expanded, the file is larger than the limit of {limit}")


def _values_cut_short(text: str) -> Iterator[Fault]:
    if not _NOT_A_COMMENT.search(text):
        return
    lines = [*text.splitlines(), ""]
    for event in yaml.parse(text, _LOADER):
        is_unquoted = isinstance(event, yaml.ScalarEvent) and not event.style
        if is_unquoted and (end := event.end_mark) and (rest := _NOT_A_COMMENT.match(lines[end.line], end.column)):
            remedy = "put the value in single quotes, or a space after the `#`"
            yield Fault(end.line + 1, f"YAML takes {quoted(rest[1])} for a comment; {remedy}")


def _unclosed_quote(lines: list[str], noticed: int) -> int | None:
    """YAML reads on to the next quote, wherever that is, and stumbles only on what follows it."""
    opening, mark = None, ""
    for number, line in enumerate(lines[:noticed]):
        if quote := re.match(_OPEN_QUOTE, line[: limits.MAX_PATTERN_CHARACTERS]):
            opening, mark = number, quote[1] or quote[2]
        elif opening is not None and mark in line:  # It was a value of several lines.
            opening = None
    return opening


def _slip_above(lines: list[str], noticed: int) -> Unreadable | None:
    """A slip that leaves its own line valid, so that YAML stumbles only on the next."""
    above = next((number for number in reversed(range(noticed)) if lines[number].lstrip()[:1] not in ("", "#")), None)
    if above is None:
        return None
    own, following = (len(lines[number]) - len(lines[number].lstrip(" -")) for number in (above, noticed))
    for shape, remedy in _SLIPS:
        if re.match(shape, lines[above]):
            return Unreadable(above + 1, f"invalid YAML: {remedy}")
    if re.fullmatch(r"[ -]*\w+ *(?:#.*)?", lines[above]) and ":" in lines[noticed] and following >= own:
        return Unreadable(above + 1, "invalid YAML: this key lacks its colon")
    if own % 2 and following == own - 1:
        return Unreadable(above + 1, "invalid YAML: this line is indented by one space more than the next")
    return None


def _explained(error: yaml.MarkedYAMLError, lines: list[str]) -> Unreadable:
    last = max((number for number, line in enumerate(lines) if line.strip()), default=0)
    noticed = min(error.problem_mark.line, last) if error.problem_mark else 0
    began = min(error.context_mark.line, last) if error.context_mark else noticed
    context = error.context or ""
    if "nesting depth" in str(error.problem):  # Newer versions of libyaml notice before we do.
        return Unreadable(noticed + 1, _TOO_DEEP)
    if "duplicate anchor" in context:
        return Unreadable(noticed + 1, f"this anchor's name is already used on line {began + 1}")
    if (opening := _unclosed_quote(lines, noticed)) is not None:
        return Unreadable(opening + 1, "invalid YAML: a quote opens on this line and is not closed")
    if slip := _slip_above(lines, noticed):
        return slip
    # An open quote or bracket, or a key with no colon, is noticed only some lines later.
    unfinished = any(kind in context for kind in ("quoted scalar", "flow", "simple key"))
    suspects = [noticed, began] if unfinished else [noticed]
    for suspect in suspects:
        line = lines[suspect][: limits.MAX_PATTERN_CHARACTERS]
        for shape, remedy in _REMEDIES:
            if re.search(shape, line):
                return Unreadable(suspect + 1, f"invalid YAML: {remedy}")
    if unfinished:
        return Unreadable(began + 1, f"invalid YAML: {error.problem} {context}; is a quote, bracket or colon missing?")
    return Unreadable(noticed + 1, f"invalid YAML: {error.problem}; check this line's indentation and quotes")
