"""Picks, from what a job ran, the commands that lead to a failure, in a form that is safe to paste at the root."""

import functools
import posixpath
import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from bot.diagnosis.describe.script import Command, commands_in, echoed
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.paths import Paths
from bot.diagnosis.log.steps import Step, script_of, steps_of_the_job, variables_of
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.facts import LineFacts
from bot.diagnosis.scan.marks import Mark
from bot.rules.rule import Role, Rule
from bot.rules.terms import CANNOT_FAIL, ENTERS_FOLDERS, LEFT_OUT, PORTABLE, SETS_UP

_MOST_COMMANDS = 8
_MOST_EARLIER_STEPS = 30
_MOVES = ("cd", "pushd")
_WORKSPACE = "/github/workspace"
_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_ABSOLUTE_PATH = re.compile(r"""(?:(?<![^ =:'"])|(?<= -[A-Z]))/(?!/)[\w./@+-]+""")
_OUTPUT_HANDLING = re.compile(
    r"""('[^']*'|"[^"]*")| (?:\| tee(?: -a)? |[12&]?>>? ?)[^\s|]+| \|\| (?:[{(]|exit|echo|cat|\w+=).*"""
)
_RETRY = re.compile(r"^((\S+)(?!\S).*?) \|\| \2\b.*")
_TRACED_VARIABLE = re.compile(r"\+ ([A-Z]\w*=.*)")
_ASSIGNMENT = re.compile(r"(\w+)=\S*")
_SETS_THE_SCENE = re.compile(r"(?:export|cd|pushd) ")
_WORD = re.compile(r"[\w./@+-]+")
_LEAVES_A_FOLDER = re.compile(r"\(\s*cd [^)]*\)\s*\S|\bpopd\b")
# No masked secret, variable, pipe, redirection or comment.
_PLAIN = re.compile(r"""(?!.*\*\*\*)(?:[\w ./:=,@+*^%-]|'[^']*'|"[^"$`\\!]*")+""")


class Invocation(NamedTuple):
    """One command, as its author would run it."""

    text: str
    folder: str
    original: Command
    variables: str = ""
    is_build: bool = False


def pasted(runs: Sequence[Invocation]) -> str:
    """One line for a shell that is at the repository's root."""
    variables = [run.variables for run in runs if not run.original.is_idle]
    if len(variables) > 1 and len(set(variables)) == 1 and variables[0]:
        return f"(export {variables[0]} && {pasted([run._replace(variables='') for run in runs])})"
    commands, here = [], ""
    for run in runs:
        if run.folder != here:
            commands.append(f"cd {shlex.quote(posixpath.relpath(f'/{run.folder}', f'/{here}'))}")
        commands.append(f"{run.variables} {run.text}".lstrip())
        here = run.folder
    return " && ".join(commands)


class JobCommands:
    def __init__(self, log: Log, facts: LineFacts, paths: Paths, quoter: Quoter) -> None:
        self._log = log
        self._facts = facts
        self._paths = paths
        self._quoter = quoter
        self._steps = functools.cache(lambda: steps_of_the_job(log))
        self._commands = functools.cache(
            lambda step: [each for each in commands_in(self.script(step), facts) if each.program != "exit"]
        )
        self._given = functools.cache(self._read_variables)
        self._runs = functools.cache(lambda step, start: list(self._safe_runs(step, start, self._commands(step))))

    def script(self, step: Step) -> str:
        """Nothing where the log gives only the step's name."""
        return script_of(self._log, step)[0] if step.heading or step.script else ""

    def of(self, step: Step, folder: str, rules: Collection[Rule], echoes: Sequence[Mark]) -> list[Invocation]:
        """What leads to the lines that these rules mark, which come from this folder and below these echoes."""
        rule_ids = {rule.id for rule in rules}
        runs = self._of_script(step, folder, rule_ids, echoes) or self._of_echo(step, folder, rule_ids, echoes)
        if not runs or any(rule.role.startswith("test-") or rule.category in ("test", "lint") for rule in rules):
            return runs
        if any("script" in echo.captures for echo in echoes) or any(map(runs[-1].original.prints, rule_ids)):
            return runs
        # Nothing shows that they began, so the error may be that of a command left out, such as `pip install`.
        left_out = (each for each in self._commands(step) if all(run.original is not each for run in runs))
        is_whole = all(each.is_tolerated or CANNOT_FAIL.search(each.bare) for each in left_out)
        return runs if is_whole and runs[-1].original.program != "mkdir" else []

    def variables(self, step: Step, folder: str) -> str | None:
        """Its `env:`, for a rule's command. One that the script uses may be a flag's secret."""
        used = {"".join(names) for names in _VARIABLE.findall(self.script(step))}
        return self._harmless({name: value for name, value in self._given(step).items() if name not in used}, folder)

    def _read_variables(self, step: Step) -> dict[str, str]:
        lines = [line for line in variables_of(self._log, step) if self._is_clear(line, _heading(step))]
        return dict(line.split(": ", 1) for line in lines)

    def _of_script(
        self, step: Step, folder: str, rule_ids: Collection[str], echoes: Sequence[Mark]
    ) -> list[Invocation]:
        """The job's builds, and the step's commands that may have failed. Nothing if one is unsafe."""
        earlier = [each for each in self._steps() if each.heading < step.heading][-_MOST_EARLIER_STEPS:]
        start = unnamed_part(folder, " ".join([self.script(step), *map(echoed, echoes)]))
        is_made = any(not unnamed_part(start, self.script(each)) for each in earlier)
        suspects = _suspects(self._commands(step), rule_ids, echoes)
        if any(map(ENTERS_FOLDERS.search, [*(each.text for each in suspects), *map(echoed, echoes)])):
            start = start if is_made and "--preset" not in self.script(step) else ""
        runs = self._runs(step, start)
        if not runs or not all(any(run.original is suspect for run in runs) for suspect in suspects):
            return []
        while suspects and runs[-1].original is not suspects[-1]:
            runs = runs[:-1]
        before = takewhile(lambda each: each is not runs[-1].original, self._commands(step))
        if any(SETS_UP.search(each.bare) for each in before):
            return []
        builds = [
            run for each in earlier for run in self._runs(each, unnamed_part(start, self.script(each))) if run.is_build
        ]
        if all(run.original.is_idle for run in builds):  # They only make folders.
            builds = []
        if any(run.original.branch for run in builds):  # The log does not say whether it ran.
            return []
        own = [run for run in runs if run.is_build or run.original in suspects or run.original.is_idle]
        if (
            own
            and own[0].original.program == "git"
            and not (builds and builds[-1].original in self._commands(earlier[-1]))
        ):
            return []  # It only shows what the step before it changed.
        return [*builds, *own] if own and len(builds) + len(own) <= _MOST_COMMANDS else []

    def _of_echo(self, step: Step, folder: str, rule_ids: Collection[str], echoes: Sequence[Mark]) -> list[Invocation]:
        """The tool's own run, where a script that cannot be offered has echoed it."""
        if any(SETS_UP.search(echoed(echo)) for echo in echoes):
            return []
        for echo in reversed(echoes):
            printers = [each for each in commands_in(echoed(echo), self._facts) if any(map(each.prints, rule_ids))]
            if printers and self._is_clear(echoed(echo), [echo.number, echo.line]):
                above = [each for each in echoes if each.number < echo.number]
                traced = list(self._traced(echo, above))
                given = [each for each in self._commands(step) if self._assigns(each, step)]
                start = unnamed_part(folder, " ".join(each.text for each in traced if each.program != "export"))
                runs = list(self._safe_runs(step, start, [*given, *traced, *printers]))
                if len(runs) != len(printers):
                    return []
                # A trace does not show a subshell's end, so a `cd` is sure only up to the next other command.
                earlier = dropwhile(_SETS_THE_SCENE.match, map(echoed, reversed(above)))
                is_sure = runs[-1].folder == folder or not any(text.startswith(_MOVES) for text in earlier)
                return runs if is_sure else []
        return []

    def _traced(self, run: Mark, above: Sequence[Mark]) -> Iterator[Command]:
        """The folders and variables that `set -x` shows for a run. Those in front of it get lines of their own."""
        lines = [(each.number, echoed(each)) for each in above]
        for number, _ in self._log.nearest(run.number, -_MOST_COMMANDS):
            if not (found := _TRACED_VARIABLE.fullmatch(self._log.text(number))):
                break
            lines.append((number, f"export {found[1]}"))
        for number, text in sorted(lines):
            if _SETS_THE_SCENE.match(text) and self._is_clear(text, [number]):
                yield next(commands_in(text, self._facts))

    def _safe_runs(self, step: Step, folder: str, commands: Sequence[Command]) -> Iterator[Invocation]:
        """Up to the first that is unsafe and may matter."""
        if _LEAVES_A_FOLDER.search(self.script(step)):
            return
        variables = self._given(step)
        for command in self._in_one_branch(commands, step):
            first_try = _RETRY.sub(r"\1", command.text)
            expanded = _expanded(_OUTPUT_HANDLING.sub(r"\1", first_try), variables, folder)
            text = self._seen_from(folder, expanded)
            is_clear = self._is_clear(command.text, _heading(step)) and self._is_clear(text)
            rules = self._allowing(text) if is_clear and _PLAIN.fullmatch(PORTABLE.without(text)) else []
            if command.program in _MOVES:
                folder = posixpath.normpath(posixpath.join(folder, *shlex.split(text)[1:])) if rules else ".."
                if folder.startswith(".."):
                    return
                folder = self._paths.folder_in_repository(f"{folder}/").rstrip("/")
            elif self._assigns(command, step):
                if is_clear and _PLAIN.fullmatch(expanded):
                    variables = variables | dict(each.split("=", 1) for each in shlex.split(expanded) if "=" in each)
                elif is_clear and not LEFT_OUT.search(text.removeprefix("export ")):
                    return
            elif rules and (kept := "" if command.is_idle else self._harmless(variables, folder)) is not None:
                text = re.sub("^mkdir(?! -p)", "mkdir -p", text)  # Its author may have the folder already.
                yield Invocation(text, folder, command, kept, is_build=any(rule.category == "build" for rule in rules))
            elif not command.is_idle:
                return

    def _in_one_branch(self, commands: Sequence[Command], step: Step) -> Iterator[Command]:
        """Up to the end of the first branch that matters, since the log does not say whether that was taken."""
        branch = 0
        for command in commands:
            is_aside = command.is_idle or command.is_tolerated
            if command.program in _MOVES or self._assigns(command, step) or not is_aside:
                if branch not in (0, command.branch):
                    return
                branch = command.branch
                yield command
            elif command.branch == branch and not (command.is_tolerated or "=" in command.program):
                yield command

    def _assigns(self, command: Command, step: Step) -> bool:
        """Whether it sets a variable that the commands after it inherit."""
        if not (found := _ASSIGNMENT.fullmatch(command.text)):
            return command.program == "export"
        exports = rf"\bset -[a-z]*a|\ballexport\b|\bexport .*\b{found[1]}\b"
        return found[1] in self._given(step) or re.search(exports, self.script(step)) is not None

    def _harmless(self, variables: dict[str, str], folder: str) -> str | None:
        """All but secrets and the runner's own. None if one is not harmless, since the check may pass without it."""
        pairs = (f"{name}={shlex.quote(self._seen_from(folder, value))}" for name, value in variables.items())
        kept = [pair for pair in pairs if self._is_clear(pair) and not LEFT_OUT.search(pair)]
        return " ".join(kept) if all(_PLAIN.fullmatch(pair) and self._allowing(pair) for pair in kept) else None

    def _allowing(self, text: str) -> list[Rule]:
        return [hit.rule for hit in self._facts.hits_in(text, Role.STEP_COMMAND)]

    def _is_clear(self, text: str, near: Iterable[int] = ()) -> bool:
        """Redacted or cut, it would not run."""
        return self._quoter.part(text, near) == text

    def _seen_from(self, folder: str, text: str) -> str:
        """With the workspace's paths made relative."""

        def relative(found: re.Match[str]) -> str:
            path = self._paths.in_repository(f"{found[0]}/")
            return found[0] if posixpath.isabs(path) else posixpath.relpath(f"/{path}", f"/{folder}")

        return _ABSOLUTE_PATH.sub(relative, text)


def _heading(step: Step) -> range:
    return range(step.heading or step.first, step.first)


def _expanded(text: str, variables: dict[str, str], folder: str) -> str:
    known = {"PYTHONPATH": "", "GITHUB_WORKSPACE": _WORKSPACE, "PWD": f"{_WORKSPACE}/{folder}".rstrip("/")} | variables
    return _VARIABLE.sub(lambda found: known.get(found[1] or found[2], found[0]), text.replace("$(pwd)", "${PWD}"))


def unnamed_part(folder: str, script: str) -> str:
    """The part of a folder that a script does not name. The log hides a step's `working-directory`."""
    words = [f"/{word}/" for word in _WORD.findall(script)]
    parts = folder.split("/")
    named = (i for i, part in enumerate(parts) if any(f"/{part}/" in word for word in words))
    return "/".join(parts[: next(named, len(parts))])


def _suspects(commands: Sequence[Command], rule_ids: Collection[str], echoes: Sequence[Mark]) -> list[Command]:
    """Those that may have printed these rules' lines, below these echoes."""
    suspects = [command for command in commands if not (command.is_idle or command.is_tolerated)]
    for name in (echo.captures["script"] for echo in reversed(echoes) if "script" in echo.captures):
        if begun := [each for each in suspects if each.script and name.removeprefix("pre") == each.script]:
            since = suspects[suspects.index(begun[0]) :]
            suspects = [each for each in since if each in begun or not each.script]
            break
    if any(command.prints(rule_id) for command in suspects for rule_id in rule_ids):
        return [command for command in suspects if not command.is_known or any(map(command.prints, rule_ids))]
    return suspects
