"""Groups findings by fingerprint, and describes each group as a cause."""

import posixpath
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.diagnosis.describe.excerpt import Excerpter
from bot.diagnosis.describe.fingerprint import digest, fingerprint_of
from bot.diagnosis.describe.fixes import Fixes
from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.describe.quoting import Quoter
from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.names import parts_of, same_test
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.with_tests import TEST_NAME
from bot.diagnosis.result import Basis, Cause, CountedLocation, Line, Location
from bot.diagnosis.scan.failure import Failure
from bot.diagnosis.scan.marks import Mark
from bot.rules.packs import builtin_rule
from bot.rules.patterns import escape
from bot.rules.phrase import PLACEHOLDER, Phrase

_TITLES = {
    "test": "Test failed",
    "build": "Build error",
    "lint": "Lint error",
    "dependency": "Dependency problem",
    "configuration": "Configuration problem",
    "infrastructure": "Infrastructure fault",
    "timeout": "Timed out",
    "resource": "Out of resources",
    "crash": "Crash",
    "runtime": "Unhandled error",
    "unknown": "Best guess",
}
_LONGEST_COMMAND = 2000
_ERROR_TYPE = re.compile(r"[\w.]+:")
_GO_SUBTEST = re.compile(r"Test\w*/")
_TEST_FILE = re.compile(r"[\w./\\@-]+\.(?:py|[cm]?[jt]sx?)(?=$|::| > )")
_TEST_FUNCTION = re.compile(r"test_\w+")


def grouped(candidates: Iterable[Candidate], locator: Locator) -> dict[str, list[Candidate]]:
    """By fingerprint, in the order of each group's first finding."""
    groups: dict[str, list[Candidate]] = {}
    known: dict[Failure, str] = {}
    families: dict[tuple[object, ...], str] = {}
    for candidate in _by_package(candidates, locator):
        failure = candidate.failure
        if candidate.basis is Basis.TEST_NAME:
            key = ""
        elif candidate.siblings:
            key = digest(*sorted({fingerprint_of(each, None, locator) for each in (failure, *candidate.siblings)}))
        else:
            key = known[failure] = known.get(failure) or fingerprint_of(failure, _own_name(candidate), locator)
            if family := _family_of(candidate, locator):
                key = families.setdefault(family, key)
        groups.setdefault(key, []).append(candidate)
    return {key or digest(*sorted(_tests_of(group))): group for key, group in groups.items()}


def _by_package(candidates: Iterable[Candidate], locator: Locator) -> Iterator[Candidate]:
    """A compiler's errors make one entry for each package that it ran in."""
    for candidate in candidates:
        if not candidate.siblings or not candidate.failure.is_diagnostic:
            yield candidate
            continue
        packages: dict[str, list[Failure]] = {}
        for failure in (candidate.failure, *candidate.siblings):
            packages.setdefault(locator.origin(failure.line).name, []).append(failure)
        yield from (replace(candidate, failure=first, siblings=others) for first, *others in packages.values())


def _family_of(candidate: Candidate, locator: Locator) -> tuple[object, ...] | None:
    """The cases of one test that fail alike at one place have one cause, though each message quotes its own case."""
    failure, name = candidate.failure, _own_name(candidate) or ""
    function = name.partition("/" if _GO_SUBTEST.match(name) else "[")[0]
    if function == name or not (location := locator.locate(failure)):
        return None
    kind = _ERROR_TYPE.match(failure.message)
    return function, failure.rule.id, location, kind and kind[0], locator.package_of(failure)


class Describer:
    def __init__(self, locator: Locator, excerpter: Excerpter, quoter: Quoter) -> None:
        self._locator = locator
        self._excerpter = excerpter
        self._quoter = quoter
        self._fixes = Fixes(locator.log, locator.rules)

    def describe(self, fingerprint: str, group: list[Candidate], scope: Scope, *, alone: bool) -> Cause:
        first, quoter = group[0], self._quoter
        failure, rule = first.failure, first.failure.rule
        names = _tests_of(group) or self._test_in_frames(failure)
        tests = () if quoter.is_silent else tuple(dict.fromkeys(quoter.part(name) for name in names))
        location = self._location(first)
        values = self._values(first, tests, location)
        location = location or self._build_instruction(first, scope)  # Not a value: no tool is run on it.
        category = _category(first, bool(names))
        title = _phrase(rule.title, values) or Phrase(_TITLES.get(category) or rule.id)
        command, is_quoted = self._commands(first, values, self._fixes.of(first, scope, alone=alone))
        shown = self._excerpter.lines(group, scope, alone=alone) if failure.line and not quoter.is_silent else []
        return Cause(
            rule=rule.id,
            category=category,
            title=title,
            message=self._message(first, tests),
            fingerprint=fingerprint,
            basis=first.basis,
            line=failure.line or None,
            location=location,
            locations=self._locations(group),
            tests=tests,
            ranks=tuple(sorted({rank for candidate in group for rank in candidate.failure.ranks})),
            reproduce=command,
            reproduce_is_quoted=is_quoted,
            advice=_phrase(rule.advice, values),
            known=rule.known,
            excerpt=tuple(Line(number, quoter.line(number)) for number in shown),
            occurrences=sum(1 + len(candidate.siblings) for candidate in group),
        )

    def _message(self, candidate: Candidate, tests: tuple[str, ...]) -> str:
        if self._quoter.is_silent:
            return "The log is not quoted."
        if candidate.failure.rule is TEST_NAME:
            return f"{tests[0]} failed"
        message = self._quoter.part(candidate.failure.message, [candidate.failure.line])
        rest = candidate.continuation
        return f"{message} {self._quoter.part(rest.text, [rest.number])}" if rest else message

    def _location(self, candidate: Candidate) -> Location | None:
        if self._quoter.is_silent or not candidate.failure.line:
            return None
        is_guess = candidate.basis is Basis.GUESS
        location = None if is_guess else self._locator.for_author(candidate.failure, _test_file(candidate))
        mark = candidate.test.mark if candidate.test else None
        if location is None and mark and "file" in mark.captures:
            location = self._locator.place(mark).location
        return self._quoted(location) if location else None

    def _build_instruction(self, candidate: Candidate, scope: Scope) -> Location | None:
        if self._quoter.is_silent or not candidate.failure.line:
            return None
        location = self._locator.build_instruction(candidate.failure, scope.last)
        return self._quoted(location) if location else None

    def _locations(self, group: list[Candidate]) -> tuple[CountedLocation, ...]:
        """The places that errors state themselves, as a compiler's do. Tracebacks are too slow to search in bulk."""
        if self._quoter.is_silent or group[0].basis is Basis.GUESS:
            return ()
        failures = (failure for candidate in group for failure in (candidate.failure, *candidate.siblings))
        stating = (failure for failure in failures if failure.line and failure.capture("file"))
        counts = Counter(filter(None, map(self._locator.locate, stating)))
        if counts.total() < 2:
            return ()
        return tuple(CountedLocation(self._quoted(location), count) for location, count in counts.items())

    def _quoted(self, location: Location) -> Location:
        return Location(self._quoter.part(location.path), location.line)

    def _test_in_frames(self, failure: Failure) -> list[str]:
        """For a traceback that comes without its test runner's words."""
        places = self._locator.places(failure) if failure.line and failure.start < failure.line else []
        return [place.function for place in places if place.function and _TEST_FUNCTION.fullmatch(place.function)][-1:]

    def _values(self, candidate: Candidate, tests: tuple[str, ...], location: Location | None) -> dict[str, str]:
        values = {"file": location.path} if location else {}
        if location and location.line:
            values["line"] = str(location.line)
        if candidate.test and candidate.test.suite:
            values["suite"] = self._quoter.part(candidate.test.suite)
        for mark in reversed(candidate.failure.marks):
            values |= {name: text for name, text in self._captures(mark).items() if name != "file" or not location}
        if tests:
            test = self._quoter.part(candidate.test.own_name) if candidate.test and candidate.test.home else tests[0]
            values |= {"test": test, "test_pattern": escape(test)}
        return values

    def _captures(self, mark: Mark) -> dict[str, str]:
        reach = mark.rule.within if mark.rule.followed_by or mark.rule.preceded_by else 0
        near = [mark.line, *range(mark.number, mark.number + reach + 1), *range(mark.number - reach, mark.number)]
        return {name: self._quoter.part(text, near, _LONGEST_COMMAND) for name, text in mark.captures.items()}

    def _commands(self, candidate: Candidate, values: dict[str, str], fix: Mark | None) -> tuple[str | None, bool]:
        """What to run from the repository's root, a command a line, and whether any is copied from the log."""
        if self._quoter.is_silent:
            return None, False
        failure, test = candidate.failure, candidate.test
        folder = self._quoter.part(self._locator.origin(failure.line or (test.first_line if test else 0)).folder)
        printed = failure.command or (test.command if test else None)
        marks = [(mark, values) for mark in failure.marks]
        if test and test.mark:
            marks.append((test.mark, values | self._captures(test.mark)))
        copied = [fix] if fix else []
        if printed and "command" in printed.captures and not (failure.marks[0].own and failure.rule.reproduce):
            copied, marks = [*copied, printed], []
        commands = [self._captures(mark)["command"].strip() for mark in copied]
        for mark, known in marks:
            # A pack's command is run where its tool ran. A repository writes its own for its root.
            if _has_own_command(mark) and (command := _shell_command(mark.rule.reproduce, known)):
                return command, False
            if command := _shell_command(mark.rule.reproduce, _seen_from(folder, known)):
                commands.append(command)
                break
        commands = list(dict.fromkeys(commands))
        if commands and folder and not folder.startswith("-"):
            commands[0] = f"cd {shlex.quote(folder)} && {commands[0]}"
        return "\n".join(commands) or None, bool(copied)


def _category(candidate: Candidate, in_test: bool) -> str:
    category = candidate.failure.category
    if in_test and (category is None or (category == "runtime" and not candidate.failure.marks[0].own)):
        return "test"
    return category or ("unknown" if candidate.basis is Basis.WRAPPER else "runtime")


def _phrase(template: str | None, values: dict[str, str]) -> Phrase | None:
    """None where a capture caught nothing, since the sentence would have a hole."""
    names = PLACEHOLDER.findall(template or "")
    if template is None or not all(name in values for name in names):
        return None
    return Phrase(template.strip(), {name: values[name] for name in names})


def _has_own_command(mark: Mark) -> bool:
    rule = mark.rule
    return bool(rule.reproduce) and (mark.own or rule.reproduce != builtin_rule(rule.id).reproduce)


def _seen_from(folder: str, values: dict[str, str]) -> dict[str, str]:
    if not folder or posixpath.isabs(values.get("file", "/")):
        return values
    return values | {"file": posixpath.relpath(f"/{values['file']}", f"/{folder}")}


def _shell_command(template: str | None, values: dict[str, str]) -> str | None:
    phrase = _phrase(template, values)
    # Quoting does not stop a name that starts with a dash from being read as an option.
    if phrase is None or any(value.startswith("-") for value in phrase.values.values()):
        return None
    return phrase.fill(shlex.quote)


def test_of(candidate: Candidate) -> str | None:
    return candidate.test.name if candidate.test else candidate.failure.test


def _own_name(candidate: Candidate) -> str | None:
    return candidate.test.own_name if candidate.test else candidate.failure.test


def _test_file(candidate: Candidate) -> str | None:
    names = (_own_name(candidate), candidate.test and candidate.test.suite, candidate.failure.capture("suite"))
    return next((found[0] for name in names if name and (found := _TEST_FILE.match(name))), None)


def _tests_of(group: list[Candidate]) -> list[str]:
    """A tool may report one test twice, under a longer and a shorter name."""
    names: dict[str, list[str]] = {}
    for name in filter(None, map(test_of, group)):
        namesakes = names.setdefault(parts_of(name)[-1], [])
        if not any(same_test(name, other) for other in namesakes[-20:]):
            namesakes.append(name)
    return [name for namesakes in names.values() for name in namesakes]
