"""Gives the commands that fix and reproduce a cause."""

import itertools
import posixpath
import re
import shlex

from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step, commands_of, split_commands
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.redact.redaction import MASK
from bot.diagnosis.result import Line
from bot.diagnosis.scan.facts import Hit, LineFacts
from bot.diagnosis.scan.marks import Mark
from bot.rules.packs import builtin_rule
from bot.rules.patterns import escape
from bot.rules.phrase import Phrase
from bot.rules.rule import Role, meaning_of

Values = dict[str, str]

_FIX_ABOVE = 6
_FIX_BELOW = 12
_LAST_LINES = 12

_ECHO_ABOVE = 200
_FIRST_LINES = 40
_MOST_OPTIONS = 8
_PLAIN_OPTION = re.compile(r"""(?:[\w./:=,@+-]+|'[\w ,-]+'|"[\w ,-]+"| )+""")

# As in `test_login[…]`, `testLogin(…)` and Go's `TestLogin/…`.
_CASE = re.compile(r"(?P<test>Test\w*(?=/)|[^\s\[(]+\w(?=[\[(])(?!\[redacted)).*" + MASK.pattern)

_MOST_COMMANDS = 4
_MOST_ECHOED = 12
_IDLE = re.compile(rb"\s*(?:$|#|set -[\w -]+$)")
# No masked secret, variable, pipe, redirection or comment, and no quotation that spans commands.
_PLAIN_COMMAND = re.compile(rb"""(?!.*\*\*\*)(?:[\w ./:=,@+*-]|'[\w ./:=,@+*{}-]*'|"[\w ./:=,@+*{}-]*")+""")


class Commands:
    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter
        self._options = Options(locator, quoter)

    def of(self, candidate: Candidate, values: Values, step: Step, *, alone: bool) -> tuple[str | None, bool]:
        """What to run from the repository's root, a command a line, and whether any is copied from the log."""
        if self._quoter.is_silent:
            return None, False
        error, test = candidate.error, candidate.test
        line = error.line or (test.first_line if test else 0)
        folder = self._quoter.part(self._locator.origin(line).folder)
        printed = error.command or (test.command if test else None)
        marks = [(mark, values) for mark in error.marks]
        if test and test.mark:
            marks.append((test.mark, values | self._quoter.captures(test.mark)))
        fix = _fix(candidate, step, self._locator.log, self._locator.facts, alone=alone)
        copied = [fix] if fix else []
        if printed and "command" in printed.captures and not (error.marks[0].own and error.rule.reproduce):
            copied, marks = [*copied, printed], []
        commands = [self._quoter.captures(mark)["command"].strip() for mark in copied]
        commands = [command for command in commands if not MASK.search(command)]
        for mark, known in marks:
            # A pack's command is run where its tool ran. A repository writes its own for its root.
            if _has_own_command(mark) and (command := _shell_command(mark.rule.reproduce, known)):
                return command, False
            if command := _shell_command(mark.rule.reproduce, _seen_from(folder, known)):
                if command := self._options.added_to(command, line, step, folder):
                    commands.append(command)
                else:
                    marks = []  # Only the whole script is sure to include the run that failed.
                break
        commands = list(dict.fromkeys(commands))
        if not commands and (script := self._script(candidate, step, folder)):
            narrowed = (_shell_command(mark.rule.reproduce, known, script[-1]) for mark, known in marks)
            return " && ".join([*script[:-1], next(filter(None, narrowed), script[-1])]), True
        if commands and folder and not folder.startswith("-"):
            commands[0] = f"cd {shlex.quote(folder)} && {commands[0]}"
        return "\n".join(commands) or None, bool(copied)

    def _script(self, candidate: Candidate, step: Step, folder: str) -> list[str]:
        if not candidate.test and meaning_of(candidate.error.category).of_the_runner:
            return []
        script = _repeatable_script(self._locator.log, step, self._locator.facts)
        if any(self._quoter.part(line.text, [line.number]) != line.text for line in script):
            return []  # Redacted or cut, it would not run.
        # If the error comes from a folder that the script does not name, the step may have started there.
        words = {word for line in script for word in re.split(r"[ =/'\"]", line.text)}
        return [line.text for line in script] if not folder or folder.partition("/")[0] in words else []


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


def _shell_command(template: str | None, values: Values, script: str = "") -> str | None:
    values = _without_masks(values)
    phrase = Phrase.of(template, {"step": script} | values if script else values)
    # Quoting does not stop a name that starts with a dash from being read as an option.
    if phrase is None or any(value.startswith("-") for value in phrase.values.values()):
        return None
    return phrase.fill(lambda value: value if value == script != "" else shlex.quote(value))


def _fix(candidate: Candidate, step: Step, log: Log, facts: LineFacts, *, alone: bool) -> Mark | None:
    """The command that the log gives beside the error. One at the step's end is surely about its only cause."""
    first, last = candidate.error, (candidate.error, *candidate.siblings)[-1]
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


class Options:
    """Gives a rule's command the options that the job ran the tool with."""

    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter
        self._facts = locator.facts

    def added_to(self, command: str, line: int, step: Step, folder: str) -> str | None:
        """Nothing if the tool ran several times with different options, and the log does not say which run failed."""
        if not line:
            return command
        script, echo = commands_of(self._locator.log, step), self._echo(command, line, step)
        in_script, echoed = self._runs(script, command), self._runs(split_commands(echo), command)
        # The shell echoes the script's own commands. npm and Yarn echo further ones.
        rivals = echoed or in_script
        if echo.startswith((b">", b"$")):
            rivals = in_script | echoed
        if len(rivals) > 1:
            return None
        for runs in (in_script, echoed):
            if len(runs) != 1:
                continue
            [options] = runs.values()
            given = re.split("[ =]", command)
            for hit in options:
                if self._is_usable(hit.captures["option"], folder):
                    command = _with(command, hit, given)
        return command

    def _runs(self, commands: list[bytes], command: str) -> dict[frozenset[str], list[Hit]]:
        """Each different set of options that these commands give to the tool."""
        runs = (self._options(run, command) for run in dict.fromkeys(commands) if self._hits(run, command))
        return {frozenset(hit.captures["option"] for hit in run): run for run in runs}

    def _options(self, run: bytes, command: str) -> list[Hit]:
        """The last first. A pattern captures one option, so it is tried again without that one."""
        found: list[Hit] = []
        while len(found) < _MOST_OPTIONS:
            if not (hit := next((hit for hit in self._hits(run, command) if "option" in hit.captures), None)):
                break
            found.append(hit)
            run = b"".join(run.rpartition(hit.captures["option"].encode())[::2])
        return found

    def _echo(self, command: str, line: int, step: Step) -> bytes:
        """The nearest line of the output that runs the tool."""
        log, origin = self._locator.log, self._locator.origin
        start = log.walk(min(line, step.first + _FIRST_LINES), max(1, step.first - 1))
        above = [each for each in itertools.chain(log.nearest(line, -_ECHO_ABOVE), start) if each[0] >= step.first]
        marked = itertools.compress(above, self._facts.hits([text for _, text in above], Role.OPTION))
        return next((run for number, run in marked if self._hits(run, command) and origin(number) == origin(line)), b"")

    def _hits(self, run: bytes, command: str) -> list[Hit]:
        return [hit for hit in self._facts.hits([run], Role.OPTION)[0] if f"{command} ".startswith(_tool(hit))]

    def _is_usable(self, option: str, folder: str) -> bool:
        """Not a path of the runner's, nor one that would lead nowhere after the command's `cd`."""
        values = [f"{word.removeprefix('./')}/" for word in re.split("[ =]", option) if word]
        is_lost = any(value.startswith(("/", f"{folder}/")) for value in values)
        return bool(_PLAIN_OPTION.fullmatch(option)) and not is_lost and self._quoter.part(option) == option


def _tool(hit: Hit) -> str:
    return f"{hit.rule.name} "


def _with(command: str, hit: Hit, given: list[str]) -> str:
    start = (hit.rule.reproduce or f"{_tool(hit)}{{option}}").replace("{option}", hit.captures["option"])
    flag = next((word for word in re.split("[ =]", start.removeprefix(_tool(hit))) if word.startswith("-")), None)
    return command if flag in given else f"{start} {command[len(_tool(hit)) :]}".strip()


def _repeatable_script(log: Log, step: Step, facts: LineFacts) -> list[Line]:
    """The step's own commands, if the `step-command` rules allow every one of them."""
    last = min(step.first - 1, step.heading + _MOST_ECHOED)
    echoed = list(log.walk(step.heading, last)) if 0 < step.heading < last else []
    script = list(itertools.takewhile(lambda each: not each[1].startswith(b"shell: "), echoed))
    if len(script) == len(echoed):  # An action, or a long script.
        return []
    commands = [
        (number, part.strip()) for number, line in script if not _IDLE.match(line) for part in line.split(b"&&")
    ]
    texts = [text for _, text in commands]
    if len(texts) > _MOST_COMMANDS or not all(map(_PLAIN_COMMAND.fullmatch, texts)):
        return []
    is_allowed = all(facts.hits(texts, Role.STEP_COMMAND))
    return [Line(number, text.decode()) for number, text in commands] if is_allowed else []
