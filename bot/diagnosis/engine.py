"""Calls the stages in order: steps, outlines, rankings, causes, and the lines to compare."""

import dataclasses
import functools
import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bot.diagnosis import normalise
from bot.diagnosis.compare.lines import compared_lines
from bot.diagnosis.compared import ComparedLines
from bot.diagnosis.describe.cause import Describer, grouped
from bot.diagnosis.describe.environment import facts_of, names_in, tools_of
from bot.diagnosis.describe.excerpt import Excerpter
from bot.diagnosis.describe.fingerprint import digest, fingerprint_of, signature_of
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.describe.work import work_of
from bot.diagnosis.log.failed_steps import failed_steps, steps_between
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.paths import Paths
from bot.diagnosis.log.steps import Step, commands_of
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.errors import last_word
from bot.diagnosis.rank.guesses import WEIGHTS_FILE
from bot.diagnosis.rank.steps import (
    PIPE_WARNING,
    Ranking,
    hidden_error,
    is_an_account,
    piped_steps_before,
    rank,
    says_nothing,
    sifted,
)
from bot.diagnosis.rank.tests import of_test
from bot.diagnosis.read import decode
from bot.diagnosis.read.renames import renamed
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Cause, Diagnosis, FailedStep, FlakyTest
from bot.diagnosis.scan.error import Strength
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.outline import Outline
from bot.diagnosis.scan.scanner import scan
from bot.diagnosis.why import matches_of, near_misses
from bot.rules import packs
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError
from bot.rules.policy import Policy
from bot.rules.ruleset import RuleSet

MOST_CAUSES = 25
_MOST_RUNNERS_UP = 3  # Of each of as many causes.


def diagnose(log: decode.LogInput, policy: Policy = Policy(), request: Request = Request()) -> Diagnosis:  # noqa: B008
    """Say why the job that wrote this log failed. Raises `UnreadableLog` if it is empty or no text."""
    with decode.opened(log) as opened, renamed(opened.file, request.renames) as file:
        if opened.cut_short:
            request = dataclasses.replace(request, truncated=True)
        return diagnose_lines(Log(file, policy=policy, request=request), policy, request)


def diagnose_lines(log: Log, policy: Policy, request: Request) -> Diagnosis:
    """Sheds the repository's patterns if they are too slow: first its rules, then its redaction, and all quotes too."""
    limit = f"took more than the limit of {request.rule_seconds:g} seconds of CPU on this log"
    try:
        return _Diagnoser(log, policy, request).diagnosis()
    except OutOfTime:
        warning = f"The repository's rules {limit}, so only the built-in ones were applied."
    except PatternError as error:
        warning = f"The repository's rules were not applied: {error}."
    policy = dataclasses.replace(policy, rules=(), ignore_lines=())
    log.drop_own_prefixes()
    try:
        diagnosis = _Diagnoser(log, policy, request).diagnosis()
    except (OutOfTime, PatternError):
        warning = f"The repository's redaction patterns {limit}, so it is not quoted."
        diagnosis = _Diagnoser(log, dataclasses.replace(policy, redact=(), quote_logs=False), request).diagnosis()
    return dataclasses.replace(diagnosis, warnings=(warning, *diagnosis.warnings))


@functools.cache
def engine_version() -> str:
    """Changes whenever the code or the packs do, so that a stored diagnosis is never stale."""
    package = Path(__file__).parents[1]
    code = (file for folder in ("ci", "diagnosis", "rules") for file in sorted((package / folder).rglob("*.py")))
    return digest(*(file.read_text(encoding="utf-8") for file in (*code, *packs.pack_files(), WEIGHTS_FILE)))


class _Diagnoser:
    """One log, read with one set of rules."""

    def __init__(self, log: Log, policy: Policy, request: Request) -> None:
        budget = Budget(request.rule_seconds)
        self._log = log
        self._policy = policy
        self._request = request
        self._marker = Marker(log, RuleSet(policy, job=request.job, branch=request.branch, budget=budget))
        self._paths = Paths(log, policy.paths)
        self._quoter = Quoter(log, policy, budget, request.salt)
        self._outlines = [self._scan(step) for step in failed_steps(log, request)]
        # Tests pass and packages are installed in any step.
        others = steps_between([each.step for each in self._outlines], log) if request.list_passed else ()
        self._all_outlines = sorted([*self._outlines, *map(self._scan, others)], key=lambda each: each.step.first)
        self._facts = (
            () if request.causes_only or self._quoter.is_silent else facts_of(self._all_outlines, self._quoter)
        )
        self._locator = Locator(self._marker, self._paths, self._outlines)
        self._describer = Describer(self._locator, Excerpter(log, self._marker, self._locator), self._quoter, policy)
        self._rankings = list(sifted([self._rank(outline) for outline in self._outlines]))
        self._told = {test for ranking in self._rankings for test in ranking.tests}
        self._cases: Counter[str | None] = Counter()
        for test in (test for outline in self._outlines for test in outline.tests):
            if not test.passed or test in self._told:
                self._cases[test.name] += test.cases

    def diagnosis(self) -> Diagnosis:
        outlines, rankings = self._outlines, self._rankings
        groups: dict[str, tuple[list[Candidate], Outline]] = {}
        for ranking in rankings:
            for key, group in ranking.groups.items():
                groups.setdefault(key, ([], ranking.outline))[0].extend(group)
        kept = dict(itertools.islice(groups.items(), MOST_CAUSES))
        causes = list(self._causes(kept))
        compared = None
        if not self._request.causes_only or any(cause.admitted or cause.known for cause in causes):
            compared = compared_lines(rankings, self._marker, self._locator, self._quoter)
            causes = [self._unless_outlived(cause, compared) for cause in causes]
        hidden = self._hidden_by_a_pipe() if len(causes) == 1 else []
        warnings = [PIPE_WARNING.format(line=cause.line) for cause in hidden]
        omitted = len(groups) - len(kept)
        if causes and any(outline.overflowed for outline in outlines):
            warnings.append("The log has too many errors to count them all.")
            omitted = max(1, omitted)
        return Diagnosis(
            causes=(*hidden, *causes),
            omitted_causes=omitted,
            loose_end=compared.first_unexplained if compared else None,
            flaky=self._flaky(),
            truncated=self._request.truncated or any(outline.truncated for outline in outlines),
            step=self._name(next((each for each in rankings if each.groups), rankings[0])),
            steps=tuple(map(self._failed_step, rankings)),
            merge=None if self._request.causes_only else self._paths.checkout.merge,
            started_at=self._paths.checkout.time,
            facts=self._facts,
            work=() if self._request.causes_only else work_of(rankings, self._marker, self._quoter, self._request),
            compared=compared,
            warnings=tuple(warnings),
            passed=self._passed() if self._request.list_passed else (),
            matches=matches_of(outlines, [group for group, _ in kept.values()], self._quoter)
            + near_misses(self._log, self._policy, self._request, outlines, self._quoter),
        )

    def _scan(self, step: Step) -> Outline:
        return scan(self._marker, step, self._paths, self._request)

    def _rank(self, outline: Outline) -> Ranking:
        groups = grouped(rank(outline, self._marker), self._locator, self._quoter)
        return Ranking(outline, groups, is_clean_up=self._marker.is_clean_up(commands_of(self._log, outline.step)))

    def _causes(self, groups: dict[str, tuple[list[Candidate], Outline]]) -> Iterator[Cause]:
        doubted = 0
        for key, (group, outline) in groups.items():
            cause = self._cause(key, group, outline, alone=len(groups) == 1)
            if cause.shape is not None and doubted < _MOST_RUNNERS_UP:
                doubted += 1
                yield dataclasses.replace(cause, runners_up=tuple(self._runners_up(group[0], outline, len(groups))))
            else:
                yield dataclasses.replace(cause, shape=None)

    def _cause(self, fingerprint: str, group: list[Candidate], outline: Outline, *, alone: bool) -> Cause:
        cause, first = self._describer.describe(fingerprint, group, outline, alone=alone), group[0]
        if self._request.causes_only:
            return cause
        if self._facts:
            names = names_in(first.error, cause.message, self._log, self._facts)
            cause = dataclasses.replace(cause, names=names, tools=tools_of(first, outline, self._marker, self._facts))
        if cause.line and not first.test and first.error.strength is not Strength.OWN:
            cause = dataclasses.replace(cause, shape=normalise.hashed(self._quoter.salt + self._shape(first)))
        if self._quoter.is_silent:
            return cause
        signatures = {}
        for each in reversed(group):
            name = each.test_name
            cases = self._cases[name] if each.test else 1 + len(each.siblings)
            signatures[self._quoter.name(name) if name else ""] = signature_of(
                each.fingerprint or fingerprint, each.error, self._log, self._quoter, max(1, cases)
            )
        return dataclasses.replace(cause, signatures=signatures)

    def _shape(self, candidate: Candidate) -> bytes:
        return self._marker.facts.shape[self._log.line(candidate.error.line)]

    def _runners_up(self, winner: Candidate, outline: Outline, causes: int) -> Iterator[Cause]:
        """What is named anew once the winner's line is left out, and then that one's too; then the last word."""
        named = {each.error.line for ranking in self._rankings for each in ranking.leaders}
        without = {self._shape(winner)}
        for _ in range(_MOST_RUNNERS_UP):
            others = (each for each in rank(outline, self._marker, without) if not each.test)
            runner_up = next((each for each in others if each.error.line not in named), None)
            if runner_up is None or not is_an_account(runner_up, self._log):
                break
            key, group = next(iter(grouped([runner_up], self._locator, self._quoter).items()))
            # Nothing has checked that it ended its step, so it excuses nothing.
            yield dataclasses.replace(self._cause(key, group, outline, alone=causes == 1), admitted=False)
            without.add(self._shape(runner_up))
        if (last := last_word(outline, self._marker)) and last.error.line not in named:
            [(key, group)] = grouped([last], self._locator, self._quoter).items()
            wording = self._quoter.salt + normalise.wording(self._log.line(last.error.line))
            cause = self._cause(key, group, outline, alone=causes == 1)
            yield dataclasses.replace(cause, shape=None, last_word=normalise.hashed(wording))

    def _unless_outlived(self, cause: Cause, compared: ComparedLines) -> Cause:
        """An admission counts only as the error that ended its step."""
        is_own = any(rule.id == cause.rule for rule in self._policy.rules)
        if cause.admitted and not is_own and compared.go_on_after(cause.fingerprint):
            return dataclasses.replace(cause, admitted=False)
        return cause

    def _hidden_by_a_pipe(self) -> list[Cause]:
        if not says_nothing(self._rankings[0], self._log):
            return []
        for step in piped_steps_before(self._outlines[0].step, self._log):
            outline = self._scan(step)
            if error := hidden_error(outline, self._marker):
                groups = grouped([error], self._locator, self._quoter)
                return [self._cause(*each, outline, alone=True) for each in groups.items()]
        return []

    def _name(self, ranking: Ranking) -> str | None:
        name = ranking.outline.step.name
        return self._quoter.part(name) if name and not self._quoter.is_silent else None

    def _failed_step(self, ranking: Ranking) -> FailedStep:
        return FailedStep(
            name=self._name(ranking),
            causes=tuple(ranking.groups),
            position=ranking.outline.step.position,
            is_clean_up=ranking.is_aftermath,
            was_tolerated=ranking.was_tolerated,
        )

    def _flaky(self) -> tuple[FlakyTest, ...]:
        if self._quoter.is_silent:
            return ()
        flaky = {}
        for test in (test for outline in self._outlines for test in outline.flaky_tests if test not in self._told):
            name, error = self._quoter.name(test.name), test.error and of_test(test, self._log).error
            flaky[name] = FlakyTest(name)
            is_sure = test.was_retried or not self._outlines[0].step.failed
            if is_sure and error and error.strength > Strength.SYMPTOM:
                fingerprint = fingerprint_of(error, test.name, self._locator, self._quoter)
                flaky[name] = FlakyTest(
                    name, fingerprint, signature_of(fingerprint, error, self._log, self._quoter, max(1, test.cases))
                )
        return tuple(flaky.values())

    def _passed(self) -> tuple[str, ...]:
        if self._quoter.is_silent:
            return ()
        outlines = self._all_outlines
        failed = {test.name for outline in outlines for test in (*outline.failed_tests, *outline.flaky_tests)}
        names = dict.fromkeys(name for outline in outlines for name in outline.passed)
        return tuple(self._quoter.name(name) for name in names if name not in failed)
