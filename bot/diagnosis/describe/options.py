"""Gives a rule's command the options that the job ran the tool with, by the rules with the role `option`."""

import itertools
import re

from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.describe.quoting import Quoter
from bot.diagnosis.log.failed_steps import Scope, commands_of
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

    def added_to(self, command: str, line: int, scope: Scope, folder: str) -> str:
        for run in self._runs(command, line, scope):
            for _ in range(_MOST_OPTIONS):  # A pattern captures one option, so it is tried again without that one.
                if not (hit := self._hit(run, command)):
                    break
                option = hit.captures["option"]
                run = b"".join(run.rpartition(option.encode())[::2])
                if self._is_usable(option, folder):
                    command = _with(command, hit, option)
        return command

    def _runs(self, command: str, line: int, scope: Scope) -> list[bytes]:
        """The step's command and the nearest echoed one. Of several in a script, the log does not say which failed."""
        log, origin = self._locator.log, self._locator.origin
        in_script = {run for run in commands_of(log, scope) if self._hit(run, command)}
        start = log.walk(min(line, scope.first + _FIRST_LINES), max(0, scope.first - 1) or 1)
        above = [each for each in itertools.chain(log.nearest(line, -_ABOVE), start) if each[0] >= scope.first]
        marked = itertools.compress(above, self._matcher.hits([text for _, text in above]))
        echoed = (run for number, run in marked if self._hit(run, command) and origin(number) == origin(line))
        return [*(in_script if len(in_script) == 1 else ()), *itertools.islice(echoed, 1)]

    def _hit(self, run: bytes, command: str) -> Hit | None:
        hits = self._matcher.hits([run])[0]
        return next((hit for hit in hits if "option" in hit.captures and f"{command} ".startswith(_tool(hit))), None)

    def _is_usable(self, option: str, folder: str) -> bool:
        """Not a path of the runner's, nor one that would lead nowhere after the command's `cd`."""
        values = [f"{word.removeprefix('./')}/" for word in re.split("[ =]", option) if word]
        is_lost = any(value.startswith(("/", f"{folder}/")) for value in values)
        return bool(_PLAIN.fullmatch(option)) and not is_lost and self._quoter.part(option) == option


def _tool(hit: Hit) -> str:
    return f"{hit.rule.name} "


def _with(command: str, hit: Hit, option: str) -> str:
    start = (hit.rule.reproduce or f"{_tool(hit)}{{option}}").replace("{option}", option)
    flag = next((word for word in re.split("[ =]", start.removeprefix(_tool(hit))) if word.startswith("-")), None)
    return command if flag in re.split("[ =]", command) else f"{start} {command[len(_tool(hit)) :]}".strip()
