"""A config file's bytes to a config, or to a list of faults. Errors are values here: the App shows them and goes on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.rules.config.errors import ErrorList, Fault, Place, Unreadable
from bot.rules.config.extending import extend
from bot.rules.config.limits import MAX_FILE_BYTES
from bot.rules.config.model import Config
from bot.rules.config.restraints import salvaged
from bot.rules.config.validate import validate
from bot.rules.config.yaml_syntax import parse
from bot.rules.config.yaml_values import read_config
from bot.rules.policy import Policy
from bot.rules.rule import Rule

# The key, not the word in a sentence. It may be misspelt, misplaced or lack its colon, since the file is broken.
_REDACTION = re.compile(
    r"""(?im)(?:^|[{,])[ \t"'-]{0,40}\w{0,12}redact(?:[\w-]{0,12}["']? *[:=\['"]|s? *(?:#|$))|^r[edact]{4,6}:|^redact"""
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Loaded:
    config: Config = field(default_factory=Config)
    """If there are faults, only its restraints."""
    faults: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    """Likely slips, such as a name that means nothing. The config applies all the same."""
    lines: Mapping[Place, int] = field(default_factory=dict)
    sound_rules: Mapping[Place, Rule] = field(default_factory=dict)
    """The file's own rules that have no fault, whose examples can be run whatever is wrong elsewhere."""
    mentions_redaction: bool = False

    @property
    def extends_line(self) -> int:
        return self.lines.get(("extends",), 1)

    def or_fallback(self, last_redact: tuple[str, ...] | None) -> Policy:
        """The config's policy or, if it is broken, one that still keeps its secrets: a leak cannot be taken back."""
        if not self.faults:
            return self.config.policy
        return Policy(redact=last_redact or (), quote_logs=bool(last_redact) or not self.mentions_redaction)


def rough_text(data: bytes) -> str:
    """Enough of a file that may not be readable to find its keys."""
    return "\n".join(data[:MAX_FILE_BYTES].replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff").splitlines())


def load_config(data: bytes | str, base: Config | None = None) -> Loaded:
    """`base` is the config that this one `extends`, once the caller has fetched it."""
    findings = ErrorList()
    text = data if isinstance(data, str) else rough_text(data)
    mentions_redaction = bool(_REDACTION.search(text) or (base and base.redact))
    try:
        config = read_config(parse(data, findings), findings)
        validate(config, findings, inherited=base)
    except Unreadable as error:
        faults = (*sorted(findings.faults), error.fault)
        return Loaded(config=salvaged(text), faults=faults, mentions_redaction=mentions_redaction)

    rules: dict[Place, Rule] = {("rules", index): rule for index, rule in enumerate(config.rules)}
    if base:
        config = extend(base, config, findings.lines)
    enabled = tuple(rule for rule in config.rules if rule.id not in config.disable)
    return Loaded(
        config=salvaged(text) if findings.faults else replace(config, rules=enabled),
        faults=tuple(sorted(findings.faults)),
        warnings=tuple(sorted(findings.warnings)),
        lines=findings.lines,
        sound_rules={place: rule for place, rule in rules.items() if not findings.has_fault_in(place)},
        mentions_redaction=mentions_redaction,
    )
