"""All of `whyred check`: what the author of a config or a pack is told, its examples tried as a real log would be."""

import dataclasses
import io
from collections.abc import Iterator
from itertools import islice

from bot.diagnosis.log.clean import clean
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.prefixes import OwnPrefixes, Prefixes
from bot.diagnosis.scan.marks import PROGRESS_ROLES, Marker
from bot.rules.budget import Budget, OutOfTime
from bot.rules.config.errors import Fault, quoted
from bot.rules.config.limits import MAX_EXAMPLE_SECONDS, MAX_FAULTS
from bot.rules.config.load import Loaded
from bot.rules.patterns import compile_pattern, source_of
from bot.rules.policy import Policy
from bot.rules.rule import CATEGORIES, Role, Rule
from bot.rules.ruleset import RuleSet

_SECONDS = 10.0
_ONLY_IN_PACKS = (
    *(Role.LINE_START, Role.LINE_MIDDLE, Role.STEP_START, Role.STEP_FAILURE, Role.JOB_END, Role.TERM, Role.TOOL),
    *(PROGRESS_ROLES - {Role.FACT}),
)


def rule_matches(rule: Rule, text: str) -> bool:
    """A sample has no job, branch or test, so the rule's filters on those are left out."""
    sample = text.encode(errors="replace")
    if rule.role in (Role.LINE_START, Role.LINE_MIDDLE):
        return compile_pattern(f"(?:{source_of(rule)})(?:{rule.followed_by or ''})").finds(sample)
    if rule.role is Role.TERM:
        is_found = compile_pattern(source_of(rule)).finds(sample)
        return is_found and not any(compile_pattern(exception).finds(sample) for exception in rule.unless)
    if rule.role is Role.PREFIX:
        block = clean(sample + b"\n")
        lines = [*block.split(b"\n"), *Prefixes(block).peel(block)[0]]
        return any(OwnPrefixes([rule], Budget(_SECONDS)).find(lines))
    log = Log(io.BytesIO(sample + b"\n"))
    alone = Policy(rules=(dataclasses.replace(rule, role=Role.CAUSE),))
    rules = RuleSet(alone, job=None, branch=None, budget=Budget(_SECONDS))
    return any(mark.own for _, marks in Marker(log, rules).marks(1, log.length) for mark in marks)


def faults_for_author(loaded: Loaded) -> list[Fault]:
    """The faults, the warnings, and the examples that do not hold, by line."""
    return sorted([*_faults_in_any_file(loaded), *_only_for_packs(loaded)])


def faults_in_pack(loaded: Loaded) -> list[Fault]:
    """A built-in pack is held to more than a config is."""
    return sorted([*_faults_in_any_file(loaded), *_lapses(loaded)])


def _faults_in_any_file(loaded: Loaded) -> list[Fault]:
    return [*loaded.faults, *loaded.warnings, *islice(_failed_examples(loaded), MAX_FAULTS)]


def _only_for_packs(loaded: Loaded) -> Iterator[Fault]:
    for place, rule in loaded.sound_rules.items():
        if rule.role in _ONLY_IN_PACKS:
            yield Fault(loaded.lines[*place, "role"], f"the role `{rule.role}` works only in a built-in pack")
        if rule.role is Role.PREFIX:
            for key in (key for key in ("weight", "preceded_by") if (*place, key) in loaded.lines):
                yield Fault(loaded.lines[*place, key], f"on a prefix, `{key}` works only in a built-in pack")


def _failed_examples(loaded: Loaded) -> Iterator[Fault]:
    budget = Budget(MAX_EXAMPLE_SECONDS)
    for line, rule, text, should_match in _examples(loaded):
        try:
            with budget:
                matches = rule_matches(rule, text)
        except OutOfTime:
            yield Fault(line, f"the examples up to here take more than the limit of {MAX_EXAMPLE_SECONDS} s of CPU")
            return
        if matches != should_match:
            verdict = "matches its `no_match` example" if matches else "does not match its example"
            yield Fault(line, f"{quoted(rule.id)} {verdict} {quoted(text)}")


def _examples(loaded: Loaded) -> Iterator[tuple[int, Rule, str, bool]]:
    for place, rule in loaded.sound_rules.items():
        for key in ("match", "no_match"):
            for index, text in enumerate(getattr(rule.examples, key)):
                yield loaded.lines[*place, "examples", key, index], rule, text, key == "match"


def _lapses(loaded: Loaded) -> Iterator[Fault]:
    for place, line in loaded.lines.items():
        if len(place) == 1 and place != ("rules",):
            yield Fault(line, f"a pack holds only `rules`, not {quoted(str(place[0]))}")
    for place, rule in loaded.sound_rules.items():
        if not rule.examples.match:
            yield Fault(loaded.lines[place], f"{quoted(rule.id)} needs an example under `examples.match`")
        if rule.category not in (None, *CATEGORIES):
            yield Fault(loaded.lines[*place, "category"], f"{quoted(rule.category or '')} is not a built-in category")
