"""Picks the cause of a step in which no test failed: marked errors and best guesses compete.

tests/logs/ranking/expected.yml names the recorded log that needs each number and special case here.
"""

import bisect
import heapq
from collections.abc import Iterator
from dataclasses import replace

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate, clusters_of, listed, unmarked_error
from bot.diagnosis.rank.guesses import Guess, guesses_in, remoteness
from bot.diagnosis.rank.relations import follows_from, gives_the_reason, sequel_of, was_outlived, was_worked_around
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.error import LogError, Strength, leader_of
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.outline import Outline
from bot.rules.rule import Rule

_GUESS = Rule(id="unknown/best-guess", category="unknown", title="Best guess")

# What a candidate at the very end of the step is worth. Each doubling of its distance from there costs one.
_UNSURE = 6.0
_WORTH = {
    Strength.FIRM: 12.0,
    Strength.HINT: 7.0,
    Strength.DOUBTED: _UNSURE,
    Strength.SYMPTOM: _UNSURE,
    Strength.WRAPPER: 1.5,
}
_FAR = 4.5
_SURE = 9.0
_LAST_RESORT = -99.0


def without_tests(errors: list[LogError], guesses: list[Guess], outline: Outline, log: Log) -> list[Candidate]:
    if outline.step.failed is None and _ends_well(outline, errors, guesses):
        return []
    sequel = sequel_of(errors, guesses, log)
    harmless = {error for error in errors if was_outlived(error, sequel) or was_worked_around(error, guesses, log)}
    outlived = [error.line for error in errors if error in harmless][-1:]
    if outlived:
        errors = [error for error in errors if error not in harmless]
        guesses = [guessed for guessed in guesses if guessed.line > outlived[0]]
    candidates = _contest(errors, guesses, outline, log)
    if len(candidates) != 1:
        return candidates
    first, *others = _behind(candidates[0], errors, guesses, outline, log) or candidates
    if first.basis is Basis.GUESS:
        first = replace(first, rivals=[*first.rivals, *outlived])
    return [first, *others]


def guesses_of(errors: list[LogError], outline: Outline, marker: Marker) -> list[Guess]:
    wrappers = {error.line for error in errors if error.strength is Strength.WRAPPER}
    outers = (each.outer for each in errors if each.outer and each.outer.line in wrappers)
    stacks = (range(outer.heading, outer.line) for outer in outers)  # Their source lines may read like errors.
    return guesses_in(marker, outline.step.first, outline.step.last, wrappers.union(outline.accounted, *stacks))


def last_word(outline: Outline, marker: Marker) -> Candidate | None:
    """The step's last line that says something, if it follows all its errors. A script says there why it gives up."""
    guesses = guesses_of(outline.errors, outline, marker)
    errors = (error.line for error in outline.errors if error.strength is not Strength.WRAPPER)
    if not guesses or guesses[-1].line <= max(errors, default=0):
        return None
    return Candidate(unmarked_error(_GUESS, marker.log, guesses[-1].line, outline.step.last), basis=Basis.GUESS)


def _contest(errors: list[LogError], guesses: list[Guess], outline: Outline, log: Log) -> list[Candidate]:
    marked = {error.line for error in errors}
    scale = _Scale(outline, [guessed.line for guessed in guesses if guessed.line not in marked])
    firm = [error for error in errors if error.strength is Strength.FIRM]
    weak = ([error] for error in errors if error.strength < Strength.FIRM)
    clusters = [*clusters_of(firm, (outline.last_success, outline.last_pass)), *weak]
    best = max(clusters, key=lambda cluster: (scale.of_cluster(cluster), cluster[-1].line), default=None)
    if guesses and (best is None or max(map(scale.of_guess, guesses)) > scale.of_cluster(best)):
        likeliest = max(guesses, key=lambda guessed: guessed.score).line
        best = next((cluster for cluster in clusters if any(error.line == likeliest for error in cluster)), None)
        if best is None:
            guess = unmarked_error(_GUESS, log, likeliest, outline.step.last)
            return [Candidate(guess, basis=Basis.GUESS, rivals=_rivals(guesses))]
    if best is None:
        return []
    if best[0].strength is Strength.SYMPTOM:
        symptoms, last = (error for error in errors if error.strength is Strength.SYMPTOM), Candidate(best[0])
        best = [next((symptom for symptom in symptoms if follows_from(last, symptom, log)), best[0])]
    winner, *others = _of_cluster(best, scale.leader(best), firm, outline)
    if scale.of_cluster(best) < _SURE:
        winner = replace(winner, rivals=_rivals(guesses))
    return [winner, *others]


def _behind(
    winner: Candidate, errors: list[LogError], guesses: list[Guess], outline: Outline, log: Log
) -> list[Candidate]:
    """What the winner follows from, if anything."""
    origins = [error for error in errors if error.strength >= Strength.HINT and follows_from(winner, error, log)]
    reasons = [guessed for guessed in guesses if gives_the_reason(guessed, winner.error, log)]
    candidates = _contest(origins, reasons, outline, log)
    if not candidates:
        return []
    first, *others = candidates
    return [replace(first, effect=winner.error, rivals=[winner.error.line]), *others]


def _rivals(guesses: list[Guess]) -> list[int]:
    alarming = (guessed for guessed in guesses if guessed.is_alarming)
    return [guessed.line for guessed in (*heapq.nlargest(4, alarming, key=lambda g: g.score), *guesses[-3:])]


class _Scale:
    """Weighs how sure a candidate is against how far it is from the step's end."""

    def __init__(self, outline: Outline, telling: list[int]) -> None:
        self._outline = outline
        self._telling = telling

    def leader(self, cluster: list[LogError]) -> LogError:
        """If the step went on long after the last of several stack traces, that one did not end it."""
        leader = leader_of(cluster)
        return cluster[0] if leader.is_bare_trace and self._remoteness(leader.line) > _FAR else leader

    def of_cluster(self, cluster: list[LogError]) -> float:
        leader, last = leader_of(cluster), cluster[-1].line
        if leader.strength is Strength.WRAPPER and leader.rule.generic:  # The CI's own exit code.
            return _LAST_RESORT
        worth = _WORTH[leader.strength]
        if last < self._outline.last_progress and not leader.is_diagnostic:
            worth -= _UNSURE
        return worth - self._remoteness(last)

    def of_guess(self, guessed: Guess) -> float:
        """However the weights are fitted, no guess is worth as much as a hint."""
        return min(_UNSURE, guessed.likeness) - self._remoteness(guessed.line)

    def _remoteness(self, line: int) -> float:
        """Wrappers, noise and blank lines put no distance between an error and the step's end."""
        return remoteness(len(self._telling) - bisect.bisect_right(self._telling, line))


def _ends_well(outline: Outline, errors: list[LogError], guesses: list[Guess]) -> bool:
    """For a log that does not say how its job ended."""
    success = outline.last_progress
    firm = (error for error in errors if error.strength is Strength.FIRM)
    lines = [error.line for error in firm if error.line > success or error.is_diagnostic]
    lines += [guessed.line for guessed in guesses if guessed.is_alarming and guessed.line > success]
    return success > 0 and not lines and outline.last_wrapper < success


def _of_cluster(
    cluster: list[LogError], leader: LogError, firm: list[LogError], outline: Outline
) -> Iterator[Candidate]:
    if leader.is_diagnostic:
        since = min(outline.last_success, cluster[0].line - 1)
        yield from listed([error for error in firm if error.is_diagnostic and error.line > since])
        return
    yield Candidate(leader, basis=Basis.ERROR if leader.strength > Strength.SYMPTOM else Basis.WRAPPER)
    if leader.ranks:
        yield from (Candidate(f) for f in firm if f is not leader and f.ranks and f.line >= cluster[0].line)
    elif leader.category == "test":
        yield from (Candidate(f) for f in firm if f is not leader and f.rule is leader.rule)
