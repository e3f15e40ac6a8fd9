"""Gives the commands that fix and reproduce a cause.

One that passes on the broken code is worse than none. So the job's own comes first, and is only narrowed to the test.
"""

import functools
import itertools
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

from bot.diagnosis.describe.job_commands import JobCommands, pasted
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.describe.script import Command, commands_in, echoed
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step, commands_of
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.redact.redaction import MASK
from bot.diagnosis.scan.facts import Hit, LineFacts
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.outline import Outline
from bot.rules.packs import builtin_rule
from bot.rules.patterns import escape
from bot.rules.phrase import Phrase
from bot.rules.rule import Role, meaning_of
from bot.rules.terms import NEEDS_BUILD, NEEDS_CI, NEEDS_OPTIONS, SELECTION

Values = dict[str, str]

_FIX_ABOVE = 6
_FIX_BELOW = 12
_LAST_LINES = 12

_MOST_ECHOES = 50
_OPTION_ABOVE = 200
_FIRST_LINES = 40
_PLAIN_OPTION = re.compile(r"""(?!(?:.*[ =])?/)(?:[\w ./:=,@+-]|'[\w ,-]+'|"[\w ,-]+")+""")

# As in `test_login[…]`, `testLogin(…)` and Go's `TestLogin/…`.
_CASE = re.compile(r"(?P<test>Test\w*(?=/)|[^\s\[(]+\w(?=[\[(])(?!\[redacted)).*" + MASK.pattern)


class Commands:
    def __init__(self, locator: Locator, quoter: Quoter, test_command: str | None) -> None:
        self._locator = locator
        self._facts = locator.facts
        self._quoter = quoter
        self._test_command = test_command
        self._job_commands = JobCommands(locator.log, locator.facts, locator.paths, quoter)

    def of(self, candidate: Candidate, values: Values, outline: Outline, *, alone: bool) -> tuple[str | None, bool]:
        """What to run from the repository's root, a command a line, and whether any is copied from the log."""
        if self._quoter.is_silent:
            return None, False
        error, test = candidate.error, candidate.test
        marks = [(mark, values) for mark in error.marks]
        if test and test.mark:
            marks.append((test.mark, values | self._quoter.captures(test.mark)))
        own = [(mark.rule.reproduce, known) for mark, known in marks if _has_own_command(mark)]
        if "test" in values:
            own.append((self._test_command, values))
        if command := next(filter(None, itertools.starmap(_shell_command, own)), None):
            return command, False
        line = error.line or (test.first_line if test else 0)
        folder = self._quoter.part(self._locator.folder_at(line).folder)
        if folder.startswith("-") or MASK.search(folder):
            return None, False
        command, is_quoted = self._reproducing(candidate, marks, outline, line, folder)
        if fix := self._copied(_fix(candidate, outline.step, self._locator.log, self._facts, alone=alone)):
            fix = f"(cd {shlex.quote(folder)} && {fix})" if folder else fix
            return "\n".join(dict.fromkeys(filter(None, [fix, command]))), True
        return command, is_quoted

    def _reproducing(
        self, candidate: Candidate, marks: list[tuple[Mark, Values]], outline: Outline, line: int, folder: str
    ) -> tuple[str | None, bool]:
        """The job's command, or else the one that the log or a rule gives."""
        error, test, step = candidate.error, candidate.test, outline.step
        printed = self._copied(error.command or (test.command if test else None))
        ruled = (_shell_command(mark.rule.reproduce, _seen_from(folder, known)) for mark, known in marks)
        command = printed or next(filter(None, ruled), "")
        options = self._options(command, step, line)
        echoes = [mark for mark in outline.progress_of(Role.ECHO) if mark.number < line]
        echoes = echoes[-_MOST_ECHOES:]
        start = next((hit.captures["folder"] for hit in options if "folder" in hit.captures), folder)
        rules = [mark.rule for mark, _ in marks]
        is_the_runners = "test" not in marks[-1][1] and meaning_of(error.category).of_the_runner
        if not is_the_runners and (runs := self._job_commands.of(step, start, rules, echoes)):
            last = runs.pop()
            if command.startswith("npx "):  # A package's script finds its tools itself.
                tool = re.escape(command.split()[1])
                last = last._replace(text=re.sub(rf"^((?:\w+=\S* )*)(?={tool}(?: |$))", r"\1npx ", last.text))
            templates = [(mark.rule.reproduce, known) for mark, known in marks if "{step}" in str(mark.rule.reproduce)]
            narrowed = next(filter(None, (_shell_command(*each, step=last.text) for each in templates)), None)
            narrowed = narrowed or self._narrowed(last.text, command, marks[-1][1], echoes)
            signs = " ".join([last.text, error.message, *map(echoed, echoes[-1:])])
            if NEEDS_CI.search(signs):
                last = last._replace(variables=f"CI=true {last.variables}".strip())
            whole = pasted([*runs, last._replace(text=narrowed or last.text)])
            if (narrowed or not printed) and not NEEDS_BUILD.search(whole):
                return whole, True
        command = functools.reduce(_with_option, options, command)
        # A check may fail only with the flags or the variables that the script gives it.
        may_pass = self._job_commands.script(step) and NEEDS_OPTIONS.search(command) and not (printed or options)
        if not command or may_pass or NEEDS_BUILD.search(command):
            return None, False
        variables = "" if printed else self._job_commands.variables(step, folder)
        if variables is None and NEEDS_OPTIONS.search(command):
            return None, False
        command = f"{variables or ''} {command}".lstrip()
        return f"cd {shlex.quote(folder)} && {command}" if folder else command, bool(printed or variables)

    def _narrowed(self, text: str, command: str, values: Values, echoes: Sequence[Mark]) -> str | None:
        """The job's command with the arguments by which a rule's command picks the test, if it is sure to take them."""
        run = next(commands_in(text, self._facts), None)
        if not run or not text.endswith(run.bare):
            return None
        launcher, bare = text.removesuffix(run.bare), SELECTION.without(run.bare)
        ways = list(self._ways(bare, command))
        for hit in self._hits(bare, Role.NARROW):
            if not hit.rule.name and (inner := self._last_run_by(run, echoes)):
                inner_ways = self._ways(inner if run.script else SELECTION.without(inner), command)
                ways += [(hit, parts | {"tool": bare}) for _, parts in inner_ways]
        filled = (_shell_command(hit.rule.reproduce, values, **parts) for hit, parts in ways)
        return next((launcher + each for each in filled if each), None)

    def _ways(self, bare: str, command: str) -> Iterator[tuple[Hit, Values]]:
        """The rules that can narrow this run as that command is, each with the parts for its template."""
        for hit in self._hits(bare, Role.NARROW):
            arguments = command.removeprefix(f"{hit.rule.name} ")
            with_them = self._hits(f"{bare} {arguments}", Role.NARROW)
            if arguments != command and any(each.rule is hit.rule for each in with_them):
                options = hit.captures.get("options", "")
                yield hit, {"tool": bare.removesuffix(options), "options": options, "arguments": arguments}

    def _last_run_by(self, run: Command, echoes: Sequence[Mark]) -> str:
        """The command to which a launcher passes its arguments, by the launcher's echo."""
        if run.script:
            echoes = [each for each in echoes if each.captures.get("script", run.script) == run.script][:1]
        commands = [command.bare for echo in echoes[-1:] for command in commands_in(echoed(echo), self._facts)]
        return commands[-1] if commands and (run.script or self._is_plain(commands[-1])) else ""

    def _options(self, command: str, step: Step, line: int) -> list[Hit]:
        """The nearest match of each rule for this command's tool, in the step's script or above the error."""
        log = self._locator.log
        above = range(line, step.first - 1, -1) if command else range(0)
        lines = [*map(log.line, [*above[:_OPTION_ABOVE], *above[-_FIRST_LINES:]]), *commands_of(log, step)]
        hits = [hit for found in self._facts.hits(lines, Role.OPTION) for hit in found]
        fitting = (hit for hit in reversed(hits) if command.startswith(f"{hit.rule.name} "))
        return list({hit.position: hit for hit in fitting if self._is_plain(hit.captures.get("option", ""))}.values())

    def _hits(self, text: str, role: Role) -> list[Hit]:
        return sorted(self._facts.hits_in(text, role), key=lambda hit: hit.position)

    def _is_plain(self, options: str) -> bool:
        return bool(_PLAIN_OPTION.fullmatch(options)) and self._quoter.part(options) == options

    def _copied(self, mark: Mark | None) -> str:
        command = self._quoter.captures(mark).get("command", "").strip() if mark else ""
        return "" if MASK.search(command) else command


def _with_option(command: str, hit: Hit) -> str:
    start = (hit.rule.reproduce or f"{hit.rule.name} {{option}}").replace("{option}", hit.captures["option"])
    return command.replace(str(hit.rule.name), start, 1)


def _has_own_command(mark: Mark) -> bool:
    rule = mark.rule
    return bool(rule.reproduce) and (mark.own or rule.reproduce != builtin_rule(rule.id).reproduce)


def _seen_from(folder: str, values: Values) -> Values:
    if not folder or posixpath.isabs(values.get("file", "/")):
        return values
    return values | {"file": posixpath.relpath(f"/{values['file']}", f"/{folder}")}


def _without_masks(values: Values) -> Values:
    """No command runs with a mask in it, so one case of a test widens to the whole test, and other values go."""
    clear = {name: text for name, text in values.items() if "[redacted" not in text}
    for name in ("test", "method"):
        if case := _CASE.match(values.get(name, "")):
            clear[name] = case["test"]
    if "test" in clear and "test_pattern" not in clear:
        clear["test_pattern"] = escape(clear["test"])
    return clear


def _shell_command(template: str | None, values: Values, **commands: str) -> str | None:
    """Values are quoted. The commands, and parts of commands, go in as they are."""
    values = _without_masks(values)
    phrase = Phrase.of(template, values | commands)
    # Quoting does not stop a name that starts with a dash from being read as an option.
    if phrase is None or any(value.startswith("-") for name, value in phrase.values.items() if name not in commands):
        return None
    quoted = {name: shlex.quote(value) for name, value in phrase.values.items()}
    return str(Phrase(phrase.template, quoted | commands))


def _fix(candidate: Candidate, step: Step, log: Log, facts: LineFacts, *, alone: bool) -> Mark | None:
    """The command that the log gives beside the error. One at the step's end is surely about its only cause."""
    first, last = candidate.error, candidate.errors[-1]
    if candidate.test or not first.line or meaning_of(first.category).is_accident:
        return None
    near = [
        (first.line, log.line(first.line)),
        *log.nearest(last.line, _FIX_BELOW),
        *log.nearest(first.line, -_FIX_ABOVE),
    ]
    if alone:
        near += [(number, log.line(number)) for number in range(step.last, last.line, -1)[:_LAST_LINES]]
    near = [(number, line) for number, line in near if step.first <= number <= step.last]
    for (number, _), hits in zip(near, facts.hits([line for _, line in near], Role.FIX), strict=True):
        for hit in hits:
            if "command" in hit.captures:
                return Mark(hit.rule, hit.own, number, number, hit.captures)
    return None
