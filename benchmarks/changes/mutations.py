"""Slips of one line, of the kinds that mutation testing makes. They go by text, so one set serves every language."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
PYTHON_TEXT = re.compile(rf'''(?P<comment>"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|#.*)|{STRING}''')
C_LIKE_TEXT = re.compile(rf"(?P<comment>/\*[\s\S]*?\*/|//.*)|{STRING}")
IN_STRING = "\0"
KEYWORDS = """
    and assert async await break case catch char class const continue def default define del delete elif else endif
    except finally for from func function goto ifdef ifndef import include instanceof int lambda let long new not
    package pass raise range return static struct switch throw try type typedef typeof unsigned var void while with
    yield True False None true false null nil NULL
""".split()  # noqa: SIM905
OPPOSITES = [(" == ", " != "), (" === ", " !== "), (" < ", " >= "), (" > ", " <= "), (" + ", " - "), (" += ", " -= ")]
OPPOSITES += [(" and ", " or "), (" && ", " || "), ("True", "False"), ("true", "false")]
SWAPS = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
SLIPS = {
    "operator": (re.compile("|".join(map(re.escape, SWAPS))), SWAPS.get),
    "negation": (re.compile(r"\bnot |!(?=[\w(])"), lambda _: ""),
    "number": (re.compile(r"(?<![\w.])\d+(?![\w.])"), lambda digits: str(int(digits) + 1)),
    "string": (re.compile(f"{IN_STRING}+"), lambda text: text + "x"),
    "name": (re.compile(rf"\b(?!(?:{'|'.join(KEYWORDS)})\b)[A-Za-z_]\w{{2,}}"), lambda name: name[:-2] + name[-1]),
}


@dataclass(frozen=True)
class Mutation:
    path: str
    line: int
    kind: str
    before: str
    after: str


def code_lines(path: str, source: str) -> list[str]:
    """The lines with comments blanked and the insides of strings marked, each character in its place."""

    def masked(match: re.Match[str]) -> str:
        text = match[0]
        if match["comment"]:
            return re.sub(".", " ", text)
        return text[0] + IN_STRING * (len(text) - 2) + text[-1]

    pattern = PYTHON_TEXT if path.endswith(".py") else C_LIKE_TEXT
    return pattern.sub(masked, source).split("\n")


def mutations(sources: dict[str, str], places: list[tuple[str, int]], rng: random.Random) -> Iterator[Mutation]:
    """One mutation for each place that has code, in random order. Each kind that fits a line is as likely."""
    code = {path: code_lines(path, source) for path, source in sources.items()}
    for path, number in rng.sample(places, len(places)):
        found = {kind: list(pattern.finditer(code[path][number - 1])) for kind, (pattern, _) in SLIPS.items()}
        kinds = [kind for kind, matches in found.items() if matches]
        if not kinds:
            continue
        kind = rng.choice(kinds)
        start, end = rng.choice(found[kind]).span()
        line = sources[path].split("\n")[number - 1]
        _, slip = SLIPS[kind]
        yield Mutation(path, number, kind, line, line[:start] + slip(line[start:end]) + line[end:])
