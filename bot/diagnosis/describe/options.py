"""Gives a rule's command the options that the job ran the tool with, by the rules with the role `option`."""

import itertools
import re

from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.log.failed_steps import Scope, commands_of, split_commands
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.matching import Hit, LineMatcher
from bot.rules.rule import Role

_ABOVE = 200
_FIRST_LINES = 40
_MOST_OPTIONS = 8
_PLAIN = re.compile(r"""(?:[\w./:=,@+-]+|'[\w ,-]+'|"[\w ,-]+"| )+""")


class Options:
    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter
        self._matcher = LineMatcher(locator.rules, Role.OPTION.search)

    def added_to(self, command: str, line: int, scope: Scope, folder: str) -> str | None:
        """Nothing if the tool ran several times with different options, and the log does not say which run failed."""
        if not line:
            return command
        script, echo = commands_of(self._locator.log, scope), self._echo(command, line, scope)
        in_script, echoed = self._runs(script, command), self._runs(split_commands(echo), command)
        # The shell echoes the script's own commands. npm and Yarn echo further ones.
        is_further = echo.startswith((b">", b"$"))
        if len((in_script | echoed) if is_further else (echoed or in_script)) > 1:
            return None
        for (options,) in (runs.values() for runs in (in_script, echoed) if len(runs) == 1):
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

    def _echo(self, command: str, line: int, scope: Scope) -> bytes:
        """The nearest line of the output that runs the tool."""
        log, origin = self._locator.log, self._locator.origin
        start = log.walk(min(line, scope.first + _FIRST_LINES), max(0, scope.first - 1) or 1)
        above = [each for each in itertools.chain(log.nearest(line, -_ABOVE), start) if each[0] >= scope.first]
        marked = itertools.compress(above, self._matcher.hits([text for _, text in above]))
        return next((run for number, run in marked if self._hits(run, command) and origin(number) == origin(line)), b"")

    def _hits(self, run: bytes, command: str) -> list[Hit]:
        return [hit for hit in self._matcher.hits([run])[0] if f"{command} ".startswith(_tool(hit))]

    def _is_usable(self, option: str, folder: str) -> bool:
        """Not a path of the runner's, nor one that would lead nowhere after the command's `cd`."""
        values = [f"{word.removeprefix('./')}/" for word in re.split("[ =]", option) if word]
        is_lost = any(value.startswith(("/", f"{folder}/")) for value in values)
        return bool(_PLAIN.fullmatch(option)) and not is_lost and self._quoter.part(option) == option


def _tool(hit: Hit) -> str:
    return f"{hit.rule.name} "


def _with(command: str, hit: Hit, given: list[str]) -> str:
    start = (hit.rule.reproduce or f"{_tool(hit)}{{option}}").replace("{option}", hit.captures["option"])
    flag = next((word for word in re.split("[ =]", start.removeprefix(_tool(hit))) if word.startswith("-")), None)
    return command if flag in given else f"{start} {command[len(_tool(hit)) :]}".strip()
