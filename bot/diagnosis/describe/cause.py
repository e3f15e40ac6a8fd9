"""Groups findings by fingerprint, and describes each group as a cause."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.diagnosis.describe.command import Commands
from bot.diagnosis.describe.differences import differences_of, edit_of
from bot.diagnosis.describe.excerpt import Excerpter
from bot.diagnosis.describe.fingerprint import digest, fingerprint_of
from bot.diagnosis.describe.location import LocationPicker, Locator
from bot.diagnosis.describe.message import message_of
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step, commands_of
from bot.diagnosis.names import parts_of, same_test
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.tests import TEST_NAME
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.result import Basis, Cause, Line, Location
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.outline import Outline
from bot.grouping import group_by
from bot.rules.packs import builtin_rule
from bot.rules.patterns import escape
from bot.rules.phrase import Phrase
from bot.rules.policy import Policy
from bot.rules.rule import Rule, meaning_of
from bot.rules.terms import ABOUT_THE_PULL

# A cause whose rule gives no title takes its category's, and the headlines of these rules.
_HEADLINES_FROM = {"test": "pytest/assertion", "runtime": "python/exception"}
_ERROR_TYPE = re.compile(r"[\w.]+:")
_TEST_FUNCTION = re.compile(r"test_\w+")

_MOST_COMMANDS = 30

_MOST_COMPARED = 100  # Causes. With so many, joining a few more is not worth reading each report.

_HOST_WITHIN = 3
# Loopback, a private address, or a name without a dot, as the job's own containers have.
_OWN_HOST = re.compile(
    rb"(?i)\blocalhost\b|(?<![\w.])(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d{1,3}){2,3}(?![\w.])"
    rb"|\b0\.0\.0\.0\b|\[::1?\]|host\.docker\.internal|(?:https?://(?:[^\s/@]*@)?|\bhost=')[\w-]+(?:[:/'\"\s]|$)"
)


def grouped(candidates: Iterable[Candidate], locator: Locator, quoter: Quoter) -> dict[str, list[Candidate]]:
    """By fingerprint, in the order of each group's first finding."""
    groups: dict[str, list[Candidate]] = {}
    known: dict[LogError, str] = {}
    families: dict[tuple[object, ...], str] = {}
    for candidate in _by_package(candidates, locator):
        error = candidate.error
        if candidate.basis is Basis.TEST_NAME:
            key = ""
        elif candidate.siblings:
            key = digest(*sorted({fingerprint_of(each, None, locator, quoter) for each in candidate.errors}))
        else:
            key = known[error] = known.get(error) or fingerprint_of(error, candidate.own_test_name, locator, quoter)
            if family := _family_of(candidate, locator):
                key = families.setdefault(family, key)
        groups.setdefault(key, []).append(candidate)
    groups = {key or digest(*sorted(map(quoter.blanked, _tests_of(group)))): group for key, group in groups.items()}
    return _by_edit(groups, locator) if len(groups) > 1 else groups


def _by_edit(groups: dict[str, list[Candidate]], locator: Locator) -> dict[str, list[Candidate]]:
    """Tests whose results differ by the same edit have one cause, as when one character changes in many snapshots."""
    joined: dict[str, list[Candidate]] = {}
    leaders: dict[object, str] = {}
    for key, group in groups.items():
        error, leader = group[0].error, key
        may_join = len(joined) < _MOST_COMPARED and not error.marks[0].own
        if may_join and (edit := edit_of(differences_of(group[0], locator.log))):
            leader = leaders.setdefault((edit, error.category, locator.package_of(error)), key)
        if leader == key:
            joined[key] = group
        else:
            joined[leader] += (replace(each, fingerprint=key) for each in group)
    return joined


def _by_package(candidates: Iterable[Candidate], locator: Locator) -> Iterator[Candidate]:
    """A compiler's errors make one entry for each package that it ran in."""
    for candidate in candidates:
        if not candidate.siblings or not candidate.error.is_diagnostic:
            yield candidate
            continue
        packages = group_by(candidate.errors, lambda error: locator.folder_at(error.line, error.stream).name)
        yield from (replace(candidate, error=first, siblings=others) for first, *others in packages.values())


def _family_of(candidate: Candidate, locator: Locator) -> tuple[object, ...] | None:
    """The cases of one test that fail alike at one place have one cause, though each message quotes its own case."""
    error, name = candidate.error, candidate.own_test_name or ""
    mark = candidate.test.mark if candidate.test else None
    function = (mark and mark.captures.get("parent")) or name.partition("[")[0]
    if function == name or not (location := locator.locate(error)):
        return None
    kind = _ERROR_TYPE.match(error.message)
    return function, error.rule.id, location, kind and kind[0], locator.package_of(error)


class Describer:
    def __init__(self, locator: Locator, excerpter: Excerpter, quoter: Quoter, policy: Policy) -> None:
        self._policy = policy
        self._locator = locator
        self._excerpter = excerpter
        self._quoter = quoter
        self._picker = LocationPicker(locator, quoter)
        self._commands = Commands(locator, quoter, policy.test_command)

    def describe(self, fingerprint: str, group: list[Candidate], outline: Outline, *, alone: bool) -> Cause:
        first, quoter, step = group[0], self._quoter, outline.step
        error, rule = first.error, first.error.rule
        names = _tests_of(group) or self._test_in_frames(error)
        tests = () if quoter.is_silent else tuple(dict.fromkeys(quoter.name(name) for name in names))
        location = self._picker.location(first)
        values = self._values(first, tests, location)
        shown = self._excerpter.lines(group, step, alone=alone) if error.line and not quoter.is_silent else []
        # These are no values: no tool is run on them.
        location = location or self._picker.build_instruction(first, step) or self._picker.in_excerpt(first, shown)
        category = _category(first, bool(names))
        title, headlines = _titles(rule, category, values)
        message = self._message(first, tests)
        command, is_quoted = self._commands.of(first, values, outline, alone=alone)
        return Cause(
            rule=rule.id,
            category=category,
            title=title,
            headlines=headlines,
            message=message,
            is_about_the_pull=ABOUT_THE_PULL.search(message.partition("\n")[0]) is not None,
            fingerprint=fingerprint,
            basis=first.basis,
            line=error.line or None,
            location=location,
            locations=self._picker.locations(group),
            traces=self._picker.traces(group),
            mentions=self._picker.mentions(error, (number for number in shown if number > error.line)),
            tests=tests,
            ranks=tuple(sorted({rank for candidate in group for rank in candidate.error.ranks})),
            reproduce=command,
            reproduce_is_quoted=is_quoted,
            other_commands=self._other_commands(group, tests, outline),
            advice=Phrase.of(rule.advice, values),
            known=rule.known,
            excerpt=tuple(Line(number, quoter.line(number)) for number in shown),
            occurrences=sum(map(_errors_in, group)),
            admitted=_is_admitted(first, step, self._locator.log, self._policy),
        )

    def _other_commands(
        self, group: list[Candidate], tests: tuple[str, ...], outline: Outline
    ) -> dict[str, tuple[str | None, bool]]:
        commands = {}
        for candidate in group[1:_MOST_COMMANDS]:
            test = self._quoter.name(candidate.test_name or "")
            line = candidate.test.first_line if candidate.test else candidate.error.line
            if test in tests[1:_MOST_COMMANDS] and outline.step.first <= line <= outline.step.last:
                values = self._values(candidate, (test,), self._picker.location(candidate))
                commands[test] = self._commands.of(candidate, values, outline, alone=False)
        return commands

    def _message(self, candidate: Candidate, tests: tuple[str, ...]) -> str:
        if self._quoter.is_silent:
            return "The log is not quoted."
        if candidate.error.rule is TEST_NAME:
            return f"{tests[0]} failed"
        return message_of(candidate, self._locator.log, self._locator.facts, self._quoter)

    def _test_in_frames(self, error: LogError) -> list[str]:
        """For a traceback that comes without its test runner's words."""
        places = self._locator.places(error) if error.line and error.start < error.line else []
        return [place.function for place in places if place.function and _TEST_FUNCTION.fullmatch(place.function)][-1:]

    def _values(self, candidate: Candidate, tests: tuple[str, ...], location: Location | None) -> dict[str, str]:
        values = {"file": location.path} if location else {}
        if location and location.line:
            values["line"] = str(location.line)
        if candidate.test and candidate.test.suite:
            values["suite"] = self._quoter.part(candidate.test.suite)
        for mark in reversed(candidate.error.marks):
            values |= {
                name: text for name, text in self._quoter.captures(mark).items() if name != "file" or not location
            }
        if tests:
            test = self._quoter.name(candidate.test.own_name) if candidate.test and candidate.test.home else tests[0]
            values |= {"test": test, "test_pattern": escape(test)}
        return values


def _errors_in(candidate: Candidate) -> int:
    """A heading of the same tool's, as over its patch, is no further error."""
    others = (each for each in candidate.siblings if each.rule is not candidate.error.rule)
    return 1 + len(candidate.siblings) - sum(1 for each in others if each.message.endswith(":"))


def _titles(rule: Rule, category: str, values: dict[str, str]) -> tuple[Phrase, tuple[str, ...]]:
    """The cause's title and its headlines."""
    if title := Phrase.of(rule.title, values):
        return title, rule.headlines
    title = Phrase(meaning_of(category).title or rule.id)
    if not rule.headlines and category in _HEADLINES_FROM:
        return title, builtin_rule(_HEADLINES_FROM[category]).headlines
    return title, rule.headlines


def _category(candidate: Candidate, in_test: bool) -> str:
    category = candidate.error.category
    if in_test and (category is None or (category == "runtime" and not candidate.error.marks[0].own)):
        return "test"
    if category:
        return category
    return "unknown" if candidate.basis is Basis.WRAPPER else "runtime"


def _tests_of(group: list[Candidate]) -> list[str]:
    """A tool may report one test twice, under a longer and a shorter name."""
    names: dict[str, list[str]] = {}
    for name in filter(None, (candidate.test_name for candidate in group)):
        namesakes = names.setdefault(parts_of(name)[-1], [])
        if not any(same_test(name, other) for other in namesakes[-20:]):
            namesakes.append(name)
    return [name for namesakes in names.values() for name in namesakes]


def _is_admitted(candidate: Candidate, step: Step, log: Log, policy: Policy) -> bool:
    """Whether the repository's config, the CI or a remote service says that infrastructure is at fault."""
    error, mark = candidate.error, candidate.error.marks[0]
    if error.category != "infrastructure" or candidate.basis is not Basis.ERROR:
        return False
    override = policy.override.get(mark.rule.id)
    if mark.own or (override and override.category):
        return True
    # Never in a test: a change can also break what a test connects to.
    if candidate.test or not any(each.rule.admission for each in error.marks):
        return False
    if error.strength is Strength.DECISIVE:  # The runner speaks of itself, whatever the step was doing.
        return True
    lines = [log.line(error.line)]
    if b"://" not in lines[0]:  # It does not say whom it called.
        lines += [line for _, line in log.walk(error.line, max(step.first, error.start - _HOST_WITHIN))]
        lines += commands_of(log, step)
    return not any(map(_OWN_HOST.search, lines))
