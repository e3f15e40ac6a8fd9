"""What a log says of its environment, such as packages' versions, and which of those a failure names."""

import functools
import itertools
import re
from collections.abc import Iterable

from bot.diagnosis.describe.script import commands_in, echoed
from bot.diagnosis.log.clean import LONGEST_LINE
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import script_of
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.redact.redaction import MASK
from bot.diagnosis.result import Fact
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.marks import Mark, Marker
from bot.diagnosis.scan.outline import Outline
from bot.rules.rule import Role
from bot.rules.terms import ALIAS, OWN_VERSION

_MOST_FACTS = 5000
_LONGEST = 200
_LINES_ABOVE = 300
_LINES_BELOW = 60
_MOST_LINKS = 4
_MOST_ECHOES = 20
_LISTED = re.compile(r"(?<!\S)(\S+)(?:-|@npm:)(\d[^\s,-]*)")
_WORD = re.compile(r"@[\w.-]+/[\w.-]+|\w[\w+-]*")
# A folder, less its version; the first part of a qualified name; or a module that is imported.
_AS_CODE = re.compile(
    r"(?<=[/\\])(@[\w.-]+/[\w.-]+|[a-z_][\w-]*?)(?:-\d[\w.]*)?(?=[/\\@])"
    r"|(?<![\w./-])(\w+)(?=\.\w|::)|\b(?:from|import) (\w+)"
)


def facts_of(outlines: Iterable[Outline], quoter: Quoter) -> tuple[Fact, ...]:
    """Less the project's own version, and any version that a later line says was removed."""
    facts: dict[Fact, None] = {}
    own = set()
    marks = (mark for outline in outlines for mark in outline.progress_of(Role.FACT))
    for mark in itertools.islice(marks, _MOST_FACTS):
        own.add(plain_name(mark.captures.get("project", "")))
        for name, version, removed in _stated(mark, quoter):
            fact = Fact(mark.pack, name[:_LONGEST], version[:_LONGEST], mark.rule.category)
            facts.pop(fact._replace(version=removed), None)
            if name and version and not (MASK.search(name + version) or OWN_VERSION.search(version)):
                facts[fact] = None
    kept = (fact for fact in facts if fact.category != "dependency" or plain_name(fact.name) not in own)
    return tuple(itertools.islice(kept, _MOST_FACTS))


def _stated(mark: Mark, quoter: Quoter) -> list[tuple[str, str, str]]:
    """Each name on the line, with its version and the one that it had before."""
    if "packages" in mark.captures:
        listed = quoter.part(mark.captures["packages"], [mark.number], LONGEST_LINE)
        return [(name, version, "") for name, version in _LISTED.findall(listed)]
    captures = quoter.captures(mark)
    name = Mark(mark.rule, mark.own, mark.number, mark.line, captures).test or captures.get("name", "")
    return [(name, captures.get("version", ""), captures.get("removed", ""))]


def plain_name(name: str) -> str:
    """Installers and manifests differ in case and in punctuation."""
    return name.lower().replace("_", "-").lstrip("-")


def names_in(error: LogError, message: str, log: Log, facts: Iterable[Fact]) -> tuple[str, ...]:
    """Those of the facts that are in the message, or that the traceback has as code."""
    words = set(_WORD.findall(message))
    for link in itertools.islice(error.chain(), _MOST_LINKS):
        first = max(link.floor if link.in_report else link.start, link.line - _LINES_ABOVE)
        last = min(link.ceiling or log.length, link.line + _LINES_BELOW)
        for number in range(max(1, first), last + 1):
            words.update(map("".join, _AS_CODE.findall(log.text(number)[: 2 * _LONGEST].lower())))
    return _called(words, facts)


def tools_of(candidate: Candidate, outline: Outline, marker: Marker, facts: Iterable[Fact]) -> tuple[str, ...]:
    """Those of the facts that are the tool which failed. Where no command is known to print the error, any may be."""
    error = candidate.error
    echoes = [mark for mark in outline.progress_of(Role.ECHO) if mark.number < error.line]
    scripts = [script_of(marker.log, outline.step)[0], *map(echoed, echoes[-_MOST_ECHOES:])]
    commands = [command for script in scripts for command in commands_in(script, marker.facts) if not command.is_idle]
    marks = [*error.marks, *filter(None, [candidate.test.mark if candidate.test else None])]
    printers = [command for command in commands if any(command.prints(mark.rule.id) for mark in marks)]
    return _called([*(command.program for command in printers or commands), *(mark.pack for mark in marks)], facts)


def _called(words: Iterable[str], facts: Iterable[Fact]) -> tuple[str, ...]:
    plain = set(map(plain_name, words))
    return tuple({fact.name: None for fact in facts if not plain.isdisjoint(_aliases(fact.name))})


@functools.lru_cache(maxsize=_MOST_FACTS)
def _aliases(name: str) -> list[str]:
    aliases = [plain_name(name)]
    for rule in ALIAS.rules:
        if found := re.search(rule.match or "", aliases[0]):
            aliases += (rule.title or found["alias"]).split()
    return aliases
