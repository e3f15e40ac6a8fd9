"""Gives the commands that fix and reproduce a cause."""

import posixpath
import re
import shlex

from bot.diagnosis.describe.fixes import Fixes
from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.describe.options import Options
from bot.diagnosis.describe.step_script import repeatable_script
from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.marks import Mark
from bot.rules.packs import builtin_rule
from bot.rules.phrase import Phrase

# Such failures come mostly from the runner, so the step would pass elsewhere.
_OF_THE_RUNNER = ("infrastructure", "timeout", "resource")

Values = dict[str, str]


class Commands:
    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter
        self._fixes = Fixes(locator.log, locator.rules)
        self._options = Options(locator, quoter)

    def of(self, candidate: Candidate, values: Values, scope: Scope, *, alone: bool) -> tuple[str | None, bool]:
        """What to run from the repository's root, a command a line, and whether any is copied from the log."""
        if self._quoter.is_silent:
            return None, False
        failure, test = candidate.failure, candidate.test
        line = failure.line or (test.first_line if test else 0)
        folder = self._quoter.part(self._locator.origin(line).folder)
        printed = failure.command or (test.command if test else None)
        marks = [(mark, values) for mark in failure.marks]
        if test and test.mark:
            marks.append((test.mark, values | self._quoter.captures(test.mark)))
        fix = self._fixes.of(candidate, scope, alone=alone)
        copied = [fix] if fix else []
        if printed and "command" in printed.captures and not (failure.marks[0].own and failure.rule.reproduce):
            copied, marks = [*copied, printed], []
        commands = [self._quoter.captures(mark)["command"].strip() for mark in copied]
        for mark, known in marks:
            # A pack's command is run where its tool ran. A repository writes its own for its root.
            if _has_own_command(mark) and (command := _shell_command(mark.rule.reproduce, known)):
                return command, False
            if command := _shell_command(mark.rule.reproduce, _seen_from(folder, known)):
                if command := self._options.added_to(command, line, scope, folder):
                    commands.append(command)
                else:
                    marks = []  # Only the whole script is sure to include the run that failed.
                break
        commands = list(dict.fromkeys(commands))
        if not commands and (script := self._script(candidate, scope, folder)):
            narrowed = (_shell_command(mark.rule.reproduce, known, script[-1]) for mark, known in marks)
            return " && ".join([*script[:-1], next(filter(None, narrowed), script[-1])]), True
        if commands and folder and not folder.startswith("-"):
            commands[0] = f"cd {shlex.quote(folder)} && {commands[0]}"
        return "\n".join(commands) or None, bool(copied)

    def _script(self, candidate: Candidate, scope: Scope, folder: str) -> list[str]:
        if not candidate.test and candidate.failure.category in _OF_THE_RUNNER:
            return []
        script = repeatable_script(self._locator.log, scope, self._locator.rules)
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


def _shell_command(template: str | None, values: Values, step: str = "") -> str | None:
    phrase = Phrase.of(template, {"step": step} | values if step else values)
    # Quoting does not stop a name that starts with a dash from being read as an option.
    if phrase is None or any(value.startswith("-") for value in phrase.values.values()):
        return None
    return phrase.fill(lambda value: value if value == step != "" else shlex.quote(value))
