"""Tries one rule on a sample of log text, cleaned as a real log would be."""

import dataclasses
import io

from bot.diagnosis.cleaning import clean
from bot.diagnosis.log import Log
from bot.diagnosis.marks import Marker
from bot.diagnosis.prefixes import OwnPrefixes, Prefixes
from bot.rules.budget import Budget
from bot.rules.patterns import compile_pattern, source_of
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import RuleSet

_SECONDS = 10.0


def rule_matches(rule: Rule, text: str) -> bool:
    """A sample has no job, branch or test, so the rule's filters on those are left out."""
    sample = text.encode(errors="replace")
    if rule.role in (Role.LINE_START, Role.LINE_MIDDLE):
        return compile_pattern(f"(?:{source_of(rule)})(?:{rule.followed_by or ''})").finds(sample)
    if rule.role is Role.PREFIX:
        block = clean(sample + b"\n")
        lines = [*block.split(b"\n"), *Prefixes(block).peel(block)[0]]
        return any(OwnPrefixes([rule], Budget(_SECONDS)).find(lines))
    log = Log(io.BytesIO(sample + b"\n"))
    alone = Policy(rules=(dataclasses.replace(rule, role=Role.CAUSE),))
    rules = RuleSet(alone, job=None, branch=None, budget=Budget(_SECONDS))
    return any(mark.own for _, marks in Marker(log, rules).marks(1, log.length) for mark in marks)
