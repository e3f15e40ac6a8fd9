"""Picks the cause of a step in which no test failed: marked errors and best guesses compete."""

import bisect
import heapq
import math
from collections.abc import Iterator

from bot.diagnosis import guess
from bot.diagnosis.failure import Failure, Strength, leader_of
from bot.diagnosis.finding import Finding, clusters_of, listed, unmarked_failure
from bot.diagnosis.log import Log
from bot.diagnosis.result import Basis
from bot.diagnosis.scan import Scan
from bot.rules.rule import Role, Rule, Weight

_GUESS = Rule(id="unknown/best-guess", category="unknown", title="Best guess")
_SYMPTOM_RUN = 300

# What a failure at the very end of the step is worth.
_WORTH = {Strength.FIRM: 12.0, Strength.HINT: 7.0, Strength.DOUBTED: 6.0, Strength.SYMPTOM: 6.0, Strength.WRAPPER: 1.5}
_FAR = 4.5
_SURE = 9.0
_BEST_GUESS = 6.0
_BARE_EXIT_CODE = -5.0


def winners(failures: list[Failure], scan: Scan, log: Log) -> list[Finding]:
    scope = scan.scope
    wrappers = {failure.line for failure in failures if failure.strength is Strength.WRAPPER}
    guesses = guess.candidates(log, scope.first, scope.last, wrappers.union(scan.accounted))
    firm = [failure for failure in failures if failure.strength is Strength.FIRM]
    if scope.failed is None and _ends_well(scan, firm, guesses):
        return []
    marked = {failure.line for failure in failures}
    scale = _Scale(scan, [guessed.line for guessed in guesses if guessed.line not in marked])
    if caught := _caught(failures, guesses, log):
        firm = [failure for failure in firm if failure not in caught]
        guesses = [guessed for guessed in guesses if guessed.line > max(failure.line for failure in caught)]
    unmarked = [guessed for guessed in guesses if guessed.line not in marked]
    weak = ([failure] for failure in failures if failure.strength < Strength.FIRM and failure not in caught)
    clusters = [*clusters_of(firm, (scan.last_success, scan.last_pass)), *weak]
    best = max(clusters, key=lambda cluster: (scale.of_cluster(cluster), cluster[-1].line), default=None)
    if unmarked and (best is None or max(map(scale.of_guess, unmarked)) > scale.of_cluster(best)):
        likeliest = max(guesses, key=lambda guessed: guessed.score).line
        best = next((cluster for cluster in clusters if any(failure.line == likeliest for failure in cluster)), None)
        if best is None:
            guessed = unmarked_failure(_GUESS, log, likeliest, scope.last)
            return [
                Finding(
                    guessed, basis=Basis.GUESS, rivals=[*_rivals(guesses), *sorted(each.line for each in caught)[-1:]]
                )
            ]
    if best and best[0].strength is Strength.SYMPTOM:
        best = [_first_symptom(failures, best[0])]
    findings = list(_of_cluster(best, scale.leader(best), firm, scan)) if best else []
    if best and (scale.of_cluster(best) < _SURE or scale.is_far(findings[0].failure)):
        findings[0].rivals = _rivals(guesses)
    return findings


def _rivals(guesses: list[guess.Guess]) -> list[int]:
    alarming = (guessed for guessed in guesses if guessed.is_alarming)
    return [guessed.line for guessed in (*heapq.nlargest(4, alarming, key=lambda g: g.score), *guesses[-3:])]


class _Scale:
    """Weighs how sure a candidate is against how far it is from the step's end."""

    def __init__(self, scan: Scan, telling: list[int]) -> None:
        self._scan = scan
        self._telling = telling

    def leader(self, cluster: list[Failure]) -> Failure:
        """If the step went on long after the last of several stack traces, that one did not end it."""
        leader = leader_of(cluster)
        return cluster[0] if leader.is_bare_trace and self.is_far(leader) else leader

    def is_far(self, failure: Failure) -> bool:
        return self._remoteness(failure.line) > _FAR

    def of_cluster(self, cluster: list[Failure]) -> float:
        leader, last, scan = leader_of(cluster), cluster[-1], self._scan
        if leader.strength is Strength.WRAPPER and leader.rule.generic:
            return _BARE_EXIT_CODE - self._remoteness(last.line)
        end = min(last.ceiling or last.line + 10, last.line + 30) if leader.strength is Strength.FIRM else last.line
        outlived = last.line < scan.last_success or (last.line < scan.last_pass and not leader.is_diagnostic)
        penalty = (2.0 if leader.is_diagnostic else 6.0) if outlived else 0.0
        return _WORTH[leader.strength] + (leader.category == "build") - penalty - self._remoteness(end)

    def of_guess(self, guessed: guess.Guess) -> float:
        return min(_BEST_GUESS, 1 + guessed.likeness * 0.7) - self._remoteness(guessed.line)

    def _remoteness(self, line: int) -> float:
        """Wrappers, noise and blank lines put no distance between an error and the step's end."""
        unread = max(0, self._scan.scope.last - guess.REACH - line)
        return math.log2(1 + (len(self._telling) - bisect.bisect_right(self._telling, line) + unread) / 4)


def _caught(failures: list[Failure], guesses: list[guess.Guess], log: Log) -> set[Failure]:
    """An uncaught error is a program's last word. If ordinary lines and then a new error follow one, it was caught."""
    errors = [each for each in failures if each.strength in (Strength.FIRM, Strength.DOUBTED) or _may_pass(each)]
    marked = {failure.line for failure in failures}
    if not errors or not guesses or (last := guesses[-1]).line <= errors[-1].line:
        return set()
    if not last.is_alarming or "summary" in last.signs or not (last.line in marked or "labelled" in last.signs):
        return set()
    ordinary = [
        guessed.line
        for guessed in guesses[-50:-1]
        if not (guessed.line in marked or guessed.is_alarming or "frame" in guessed.signs)
        and log.line(guessed.line)[:1].isalnum()
    ]
    carried_on = ordinary[-2] if len(ordinary) > 1 else 0
    return {
        error
        for error in errors
        if (error.is_bare_trace or _may_pass(error)) and not error.ranks and error.line < carried_on
    }


def _may_pass(failure: Failure) -> bool:
    """Programs wait such faults out."""
    return failure.category == "infrastructure" and failure.rule.role is Role.CAUSE


def _first_symptom(failures: list[Failure], last: Failure) -> Failure:
    """Of a run of symptoms, the first is nearest to the cause. One that is only a hint is the last resort."""
    run = [f for f in failures if f.strength is Strength.SYMPTOM and abs(last.line - f.line) < _SYMPTOM_RUN]
    return min(run, key=lambda failure: failure.rule.weight is Weight.HINT)


def _ends_well(scan: Scan, firm: list[Failure], guesses: list[guess.Guess]) -> bool:
    """For a log that does not say how its job ended."""
    success = max(scan.last_success, scan.last_pass)
    errors = [failure.line for failure in firm if failure.line > success or failure.is_diagnostic]
    errors += [guessed.line for guessed in guesses if guessed.is_alarming and guessed.line > success]
    return success > 0 and not errors and scan.last_wrapper < success


def _of_cluster(cluster: list[Failure], leader: Failure, firm: list[Failure], scan: Scan) -> Iterator[Finding]:
    if leader.is_diagnostic:
        since = min(scan.last_success, cluster[0].line - 1)
        yield from listed([failure for failure in firm if failure.is_diagnostic and failure.line > since])
        return
    yield Finding(leader, basis=Basis.ERROR if leader.strength > Strength.SYMPTOM else Basis.WRAPPER)
    if leader.ranks:
        yield from (Finding(f) for f in firm if f is not leader and f.ranks and f.line >= cluster[0].line)
    elif leader.test or leader.category == "test":
        yield from (Finding(f) for f in firm if f is not leader and f.rule is leader.rule)
