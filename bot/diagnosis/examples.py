"""Tries one rule on a sample of log text, cleaned as a real log would be."""

import dataclasses
import io

from bot.diagnosis.log import Log
from bot.diagnosis.marks import Marker
from bot.rules.budget import Budget
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import RuleSet

_SECONDS = 10.0


def rule_matches(rule: Rule, text: str) -> bool:
    """A sample has no job, branch or test, so the rule's filters on those are left out."""
    log = Log(io.BytesIO(text.encode(errors="replace") + b"\n"))
    alone = Policy(rules=(dataclasses.replace(rule, role=Role.CAUSE),))
    rules = RuleSet(alone, job=None, branch=None, budget=Budget(_SECONDS))
    return any(mark.own for _, marks in Marker(log, rules).marks(1, log.length) for mark in marks)
