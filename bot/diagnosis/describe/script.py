"""Lists a step's commands in order, with each package's script replaced by the commands that were echoed for it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.diagnosis.scan.facts import Hit, LineFacts
from bot.diagnosis.scan.marks import Mark
from bot.rules.rule import Role, Weight
from bot.rules.terms import LAUNCHER, STOP_OPTION

_LONGEST = 5000
_DEEPEST = 10
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_CONTINUATION = re.compile(r" ?\\\n *")
_COMMAND = re.compile(r"""((?:"(?:\\.|[^"\\])*"|'[^']*'|\$\([^)]*\)|\\.|[<>]&|&>|[^;&\n])+)(&(?!&))?""")
_KEYWORDS = re.compile(r"^(?:(?:then|else|fi|do|done|esac)(?:\s+|$)|[\s({}]+)+")
_BRANCH_START = re.compile(r"\s*(?:then|else)(?!\S)")
_BRANCH_END = re.compile(r"\s*(?:elif|else|fi)(?!\S)")
_REDIRECTION = re.compile(r" (?:\d?>|\|).*")
_TOLERATED = re.compile(r"\|\|\s*(?:true|:|echo\b.*)$")
_BRANCHES = re.compile(r"(?m)\|\||<<|\(\)|^\s*(?:if|for|while|case|function)\b")
_SAVES_STATUS = re.compile(
    r"(?im)\w=\"?\$\?|set \+[a-z]*e|PIPESTATUS|LASTEXITCODE|\|\|[\s{(]*(?:let )?\w+[+=]|\bexit \"?\$[^?]|^\s*wait\b"
    r"|^\w*(?:status|code|result|fail|rc|ret|err)\w*=[1-9]$"
)


@dataclass(frozen=True, slots=True)
class Command:
    text: str
    bare: str
    """Without its launchers and redirections."""
    tool: Hit | None
    is_idle: bool
    """It only prepares, uploads or tidies up."""
    branch: int = 0
    """Tells apart the branches of the script's `if`s. It is 0 outside them."""

    @property
    def program(self) -> str:
        return self.bare.partition(" ")[0]

    @property
    def script(self) -> str | None:
        """The name of the package's script that it runs."""
        return self.tool.captures.get("script") if self.tool else None

    @property
    def is_tolerated(self) -> bool:
        return _TOLERATED.search(self.text) is not None

    @property
    def gives_up(self) -> bool:
        """It is told to stop at a failure."""
        return bool(STOP_OPTION.search(self.text) or (self.tool and "stop" in self.tool.captures))

    @property
    def is_known(self) -> bool:
        return bool(self.tool and self.tool.rule.name)

    @property
    def category(self) -> str | None:
        return self.tool.rule.category if self.tool else None

    @property
    def does_it_all(self) -> bool:
        """Once it has come to its end, it has left nothing undone."""
        return bool(self.tool and self.is_known and self.tool.rule.weight is not Weight.HINT)

    def prints(self, rule_id: str) -> bool:
        """Whether the rule or the summary with this id marks its output."""
        names = (self.tool.rule.name or "").split() if self.tool else []
        return rule_id in names or rule_id.partition("/")[0] in names


class Script:
    def __init__(self, text: str, echoes: Sequence[Mark], facts: LineFacts, *, stops_on_error: bool) -> None:
        self._facts = facts
        self._chains = deque(echo for echo in echoes if "chain" in echo.captures)
        self.commands: list[Command] = []
        """Those that may check something."""
        self.begun = 0
        """How many of them are known to be over, since a later one was echoed."""
        self.begun_on = 0
        """The line of that echo."""
        self.may_hide_tests = False
        """Yarn does not say which script it echoes, so what looks like `test` may be `pretest`."""
        texts = [text, *map(echoed, echoes)]
        self.saves_status = len(text) > _LONGEST or any(_SAVES_STATUS.search(each[:_LONGEST]) for each in texts)
        self.is_straight = stops_on_error or not re.search("[\n;]", text)
        """No command runs after one has failed."""
        self._add(text, 0)
        self.has_other_chains = bool(self._chains)
        """Something else ran packages' scripts, as a monorepo's task runner does."""

    def _add(self, chain: str, depth: int) -> None:
        chain = _joined(chain)
        if _BRANCHES.search(chain) or (depth and ";" in chain):
            self.is_straight = False
        for command in commands_in(chain, self._facts):
            if command.script and depth < _DEEPEST and self._add_script(command.script, depth + 1):
                continue
            if not command.is_idle:
                self.commands.append(command)

    def _add_script(self, script: str, depth: int) -> bool:
        """Whether the script itself was echoed."""
        self._add_echoed(f"pre{script}", depth)
        if script == "test" and self._chains and "script" not in self._chains[0].captures:
            self.may_hide_tests = True
        if not (self._add_echoed(script, depth) or self._add_echoed(None, depth)):
            return False
        self._add_echoed(f"post{script}", depth)
        return True

    def _add_echoed(self, script: str | None, depth: int) -> bool:
        if not self._chains or self._chains[0].captures.get("script") != script:
            return False
        echo = self._chains.popleft()
        self.begun, self.begun_on = len(self.commands), echo.number
        self._add(echo.captures["chain"], depth)
        return True


def _joined(chain: str) -> str:
    """Without its comments, and with each command on one line."""
    return _CONTINUATION.sub(" ", _COMMENT.sub("", chain[:_LONGEST]))


def echoed(echo: Mark) -> str:
    return echo.captures.get("chain") or echo.captures.get("command", "")


def commands_in(chain: str, facts: LineFacts) -> Iterator[Command]:
    """A pipeline counts as its first command, and one in the background as none."""
    branches: list[int] = []
    for found in _COMMAND.finditer(_joined(chain)):
        if _BRANCH_END.match(found[1]):
            branches = branches[:-1]
        if _BRANCH_START.match(found[1]):
            branches.append(found.start() + 1)
        text = _KEYWORDS.sub("", found[1]).strip()
        if text.count(")") > text.count("("):
            text = text.removesuffix(")")
        if not text or found[2]:
            continue
        bare = _REDIRECTION.sub("", text)
        while launcher := LAUNCHER.search(bare):
            bare = launcher["command"]
        tool = min(facts.hits_in(bare, Role.TOOL), key=lambda hit: hit.position, default=None)
        is_preparation = tool is not None and not tool.rule.name and "script" not in tool.captures
        is_piped_on = "|" in text.replace("||", "")  # As in `cat files | xargs shellcheck`.
        is_clean_up = bool(facts.hits_in(bare, Role.CLEAN_UP)) and not is_piped_on
        yield Command(text, bare, tool, is_preparation or is_clean_up, max(branches, default=0))
