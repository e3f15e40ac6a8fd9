"""Reads a failed step's own commands, if the rules with the role `step-command` allow every one of them."""

import itertools
import re

from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.log.lines import Log
from bot.diagnosis.result import Line
from bot.diagnosis.scan.matching import LineMatcher
from bot.rules.rule import Role
from bot.rules.ruleset import RuleSet

_MOST_COMMANDS = 4
_MOST_ECHOED = 12
_IDLE = re.compile(rb"\s*(?:$|#|set -[\w -]+$)")
# No masked secret, variable, pipe, redirection or comment, and no quotation that spans commands.
_PLAIN = re.compile(rb"""(?!.*\*\*\*)(?:[\w ./:=,@+*-]|'[\w ./:=,@+*{}-]*'|"[\w ./:=,@+*{}-]*")+""")


def repeatable_script(log: Log, scope: Scope, rules: RuleSet) -> list[Line]:
    last = min(scope.first - 1, scope.heading + _MOST_ECHOED)
    echoed = list(log.walk(scope.heading, last)) if 0 < scope.heading < last else []
    script = list(itertools.takewhile(lambda each: not each[1].startswith(b"shell: "), echoed))
    if len(script) == len(echoed):  # An action, or a long script.
        return []
    commands = [
        (number, part.strip()) for number, line in script if not _IDLE.match(line) for part in line.split(b"&&")
    ]
    texts = [text for _, text in commands]
    if len(texts) > _MOST_COMMANDS or not all(map(_PLAIN.fullmatch, texts)):
        return []
    is_allowed = all(LineMatcher(rules, Role.STEP_COMMAND.search).hits(texts))
    return [Line(number, text.decode()) for number, text in commands] if is_allowed else []
