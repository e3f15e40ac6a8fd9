"""Checks a config for what its types cannot say: that patterns compile, and that captures and ids exist."""

import re
from collections.abc import Collection, Iterator
from dataclasses import fields
from functools import cache
from itertools import islice

from bot.rules.config import limits
from bot.rules.config.errors import ErrorList, Place, Unreadable, listed, quoted, suggestion
from bot.rules.config.model import Config
from bot.rules.packs import builtin_rules
from bot.rules.patterns import PatternError, capture_names, compile_pattern
from bot.rules.phrase import PLACEHOLDER
from bot.rules.policy import Override
from bot.rules.rule import CATEGORIES, HEADLINE_FACTS, PROVIDED_CAPTURES, Known, Role, Rule

_PATTERN_KEYS = ("match", "followed_by", "preceded_by", "until")
_TEMPLATE_KEYS = ("title", "advice", "reproduce", "name", "test_command")
_URL = re.compile(r"https?://[^\s<>`]+")
_REPOSITORY = re.compile(r"([\w-]+/)?(?!\.\.?$)[\w.-]+", re.ASCII)

_LITERAL = "to mean it literally, put a backslash before it, or use `contains`"
# RE2's complaint, which ends with the part that it refused, and the remedy.
_REMEDIES = (
    (r": \(\?=", "RE2 has no lookahead; match that text too, or use `followed_by` if it is on a later line"),
    (r": \(\?!", "RE2 has no negative lookahead; put what must not match in the rule's `unless`"),
    (r": \(\?<=", "RE2 has no lookbehind; match that text too, and capture the part you want with `(?P<name>...)`"),
    (r": \(\?<!", "RE2 has no negative lookbehind; put what must not match in the rule's `unless`"),
    (r": (\\[1-9kg]|\(\?P(=|$))", "RE2 has no backreference; write the group's pattern again in its place"),
    (r": \(\?>", "RE2 has no atomic group, and needs none as it never backtracks; use `(?:...)`"),
    (
        r"^bad repetition operator: .*\+$",
        "RE2 has no possessive repeat, and needs none; drop the last `+`, or escape it",
    ),
    (r": \(\?[a-z]*[x#]", "RE2 has no verbose mode or comments; put the comment in the YAML"),
    (r": \\Z$", r"RE2 has no `\Z`; use `$`"),
    (r": \\h$", r"RE2 has no `\h`; use `[ \t]`"),
    (r": \\u$", r"RE2 has no `\u`; write the character itself, or as in `\x{2713}`"),
    (r": \\e$", "colour codes are removed before rules see a line; leave them out"),
    (r"^invalid escape sequence", r"RE2 does not know this escape; a backslash itself is written `\\`"),
    (r"^invalid repetition size", "RE2 counts repeats up to 1,000, nested ones multiplied; use `+` or `*`"),
    (r"^no argument for repetition operator: \*", "this is a regular expression, where any text is `.*`, not `*`"),
    (r"^(no argument for|bad) repetition", f"a repeat has nothing to repeat; {_LITERAL}"),
    (r"^(missing|unexpected) [])]", f"a bracket has no partner; {_LITERAL}"),
)


def validate(config: Config, findings: ErrorList, *, inherited: Config | None) -> None:
    """`inherited` is what the config extends, or None if that is not at hand."""
    if len(config.rules) > limits.MAX_RULES:
        line = findings.line(("rules", limits.MAX_RULES))
        raise Unreadable(line, f"there are {len(config.rules):,} rules, over the limit of {limits.MAX_RULES}")
    if config.extends is not None and not _REPOSITORY.fullmatch(config.extends):
        message = f"`extends` must name a repository, as `REPO` or `OWNER/REPO`, not {quoted(config.extends)}"
        findings.fault(("extends",), message)
    if inherited and inherited.extends:
        findings.warn(("extends",), "the config that this extends has its own `extends`, which is not followed")
    if "" in config.paths:
        findings.fault(("paths", ""), "a key of `paths` must not be empty")
    _check_patterns(config, findings)
    _check_ids(config.rules, findings)
    for index, rule in enumerate(config.rules):
        _check_rule(rule, ("rules", index), findings)
    _check_overrides(config, findings)
    _check_templates(config, (), (), findings)
    for place, message in islice(_unknown_names(config, inherited), limits.MAX_FAULTS):
        findings.warn(place, message)


@cache
def _builtin() -> dict[str, Rule]:
    """Loaded only for a file that names one, so that a broken pack can itself be checked."""
    return {rule.id: rule for rule in builtin_rules()}


def _patterns(config: Config) -> Iterator[tuple[Place, str]]:
    for index, rule in enumerate(config.rules):
        for key in (*_PATTERN_KEYS, "contains"):
            if (pattern := getattr(rule, key)) is not None:
                yield ("rules", index, key), pattern
        yield from _items(("rules", index, "unless"), rule.unless)
    yield from _items(("ignore", "lines"), config.ignore.lines)
    yield from _items(("redact",), config.redact)


def _items(place: Place, values: tuple[str, ...]) -> Iterator[tuple[Place, str]]:
    return (((*place, index), value) for index, value in enumerate(values))


def _check_patterns(config: Config, findings: ErrorList) -> None:
    instructions = 0
    for count, (place, pattern) in enumerate(_patterns(config), 1):
        if count > limits.MAX_PATTERNS:
            raise Unreadable(findings.line(place), f"there are more patterns than the limit of {limits.MAX_PATTERNS:,}")
        try:
            instructions += _compiled_size(pattern, place)
        except PatternError as error:
            findings.fault(place, str(error))
        if instructions > limits.MAX_INSTRUCTIONS:
            raise Unreadable(
                findings.line(place),
                f"the patterns up to here compile to more than the limit of {limits.MAX_INSTRUCTIONS:,} instructions; "
                "write `+` or `*` for large counted repeats such as `{1,500}`",
            )


def _compiled_size(pattern: str, place: Place) -> int:
    if not pattern:
        raise PatternError("an empty pattern would match every line")
    if len(pattern) > limits.MAX_PATTERN_CHARACTERS:
        raise PatternError(f"this pattern is longer than the limit of {limits.MAX_PATTERN_CHARACTERS:,} characters")
    if "\n" in pattern:
        remedy = "use `followed_by` to look at the next ones" if place[0] == "rules" else "list one for each line"
        raise PatternError(f"a pattern is searched in one line at a time; {remedy}")
    try:
        return len(pattern.encode()) if place[-1] == "contains" else compile_pattern(pattern).programsize
    except PatternError as error:
        raise PatternError(explain_refusal(str(error))) from None


def _check_ids(rules: tuple[Rule, ...], findings: ErrorList) -> None:
    first_use: dict[str, int] = {}
    for index, rule in enumerate(rules):
        place = ("rules", index, "id")
        if "/" in rule.id and rule.id in _builtin():
            # Only a warning, since a new built-in rule must not break a config that had its id first.
            findings.warn(place, f"{quoted(rule.id)} is a built-in rule; choose another id, or use `override`")
        if rule.id and first_use.setdefault(rule.id, index) != index:
            line = findings.line(("rules", first_use[rule.id]))
            findings.fault(place, f"duplicate id {quoted(rule.id)}; rename this rule or the one on line {line}")


def _check_rule(rule: Rule, place: Place, findings: ErrorList) -> None:
    # A key that seems missing is often one whose misspelling is reported already.
    if not findings.has_fault_in(place):
        if not rule.id.strip():
            findings.fault(place, "this rule needs an `id`")
        if rule.match is None and rule.contains is None and not (rule.tests and rule.known):
            findings.fault(place, "this rule needs `match` (an RE2 pattern) or `contains` (plain text)")
    if rule.match is not None and rule.contains is not None:
        findings.fault((*place, "contains"), "a rule takes `match` or `contains`, not both")
    _check_known(rule.known, place, findings)
    _check_headlines(rule.headlines, (*place, "headlines"), findings)
    has_pattern = rule.match is not None or rule.contains is not None
    if has_pattern and not any(findings.has_fault_in((*place, key)) for key in (*_PATTERN_KEYS, "contains")):
        _check_templates(rule, capture_names(rule), place, findings)
        if rule.role is Role.FACT:
            _check_fact(rule, capture_names(rule), place, findings)


def _check_fact(rule: Rule, captures: set[str], place: Place, findings: ErrorList) -> None:
    is_named = rule.name is not None or "name" in captures
    if not ((is_named and captures & {"version", "removed"}) or captures & {"packages", "project"}):
        findings.fault(place, "a fact needs a `(?P<version>...)` capture, and a `name` or a capture of that name")


def _check_overrides(config: Config, findings: ErrorList) -> None:
    for rule_id, override in config.override.items():
        place = ("override", rule_id)
        _check_known(override.known, place, findings)
        if rule_id in _builtin():
            _check_templates(override, capture_names(_builtin()[rule_id]), place, findings)


def _check_known(known: Known | None, place: Place, findings: ErrorList) -> None:
    if known and known.issue is not None and not _URL.fullmatch(known.issue):
        message = f"`issue` must be a URL such as https://github.com/OWNER/REPO/issues/12, not {quoted(known.issue)}"
        findings.fault((*place, "known", "issue"), message)


def _check_headlines(headlines: tuple[str, ...], place: Place, findings: ErrorList) -> None:
    if len(headlines) > limits.MAX_HEADLINES:
        findings.fault(place, f"there are more headlines than the limit of {limits.MAX_HEADLINES}")
    for name in PLACEHOLDER.findall(" ".join(headlines)):
        if name not in HEADLINE_FACTS:
            findings.fault(place, f"a headline cannot name {quoted(name)}; use one of {listed(HEADLINE_FACTS)}")


def _check_templates(
    holder: Rule | Override | Config, captures: Collection[str], place: Place, findings: ErrorList
) -> None:
    for key in (field.name for field in fields(holder) if field.name in _TEMPLATE_KEYS):
        provided = (*PROVIDED_CAPTURES, "step") if key == "reproduce" else PROVIDED_CAPTURES
        if isinstance(holder, Rule) and holder.role is Role.NARROW:
            captures = (*captures, "tool", "options", "arguments")
        available = sorted({*captures, *provided})
        names = PLACEHOLDER.findall(getattr(holder, key) or "")
        if len(names) > limits.MAX_PLACEHOLDERS:
            findings.fault((*place, key), f"`{key}` names more captures than the limit of {limits.MAX_PLACEHOLDERS}")
        for name in names:
            if name not in available:
                remedy = suggestion(name, available) or f"; add `(?P<{name}>...)`, or use one of {listed(available)}"
                message = f"`{key}` names {quoted('{' + name + '}')}, which the pattern does not capture{remedy}"
                findings.fault((*place, key), message)


def _unknown_names(config: Config, inherited: Config | None) -> Iterator[tuple[Place, str]]:
    """Only warnings, since a release that renames a built-in rule must not break every config that names it."""
    if not (config.override or config.disable or config.retry.rules or config.retry.categories):
        return
    builtin = set(_builtin())
    packs = {rule_id.partition("/")[0] for rule_id in builtin}
    configs = (config, inherited) if inherited else (config,)
    own = {rule.id for each in configs for rule in each.rules}
    # Without the config that this one extends, any name might be one of its rules or categories.
    incomplete = config.extends is not None and inherited is None

    for rule_id in config.override:
        if rule_id not in builtin:
            yield ("override", rule_id), _no_such("built-in rule", rule_id, builtin)
    for place, name in (*_items(("disable",), config.disable), *_items(("retry", "rules"), config.retry.rules)):
        choices = builtin | own | (packs if place[0] == "disable" else set())
        if name not in choices and not (incomplete and name.partition("/")[0] not in packs):
            yield place, _no_such("rule or pack" if place[0] == "disable" else "rule", name, choices)

    holders: list[Rule | Override] = [rule for each in configs for rule in each.rules]
    holders += [override for each in configs for override in each.override.values()]
    categories = {*CATEGORIES, *(holder.category for holder in holders if holder.category)}
    for place, name in _items(("retry", "categories"), config.retry.categories):
        if name not in categories and not incomplete:
            yield place, f"no rule has the category {quoted(name)}{suggestion(name, categories)}"


def _no_such(kind: str, name: str, choices: Collection[str]) -> str:
    with_pack = sorted(choice for choice in choices if choice.endswith(f"/{name}"))
    remedy = f"; did you mean {quoted(with_pack[0])}?" if with_pack else suggestion(name, choices)
    return f"unknown {kind} {quoted(name)}{remedy or '; `whyred rules` lists them'}"


def explain_refusal(complaint: str) -> str:
    remedy = next((remedy for shape, remedy in _REMEDIES if re.search(shape, complaint)), "RE2 refuses this pattern")
    return f"{remedy} ({quoted(complaint)})"
