"""Picks the cause of a step in which no test failed: marked errors and best guesses compete.

tests/logs/ranking/expected.yml names the recorded log that needs each number and special case here.
"""

import bisect
import heapq
from collections.abc import Callable, Iterator

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank import features
from bot.diagnosis.rank.candidates import CLUSTER_GAP, Candidate, clusters_of, listed, unmarked_failure
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.error import LogError, Strength, leader_of
from bot.diagnosis.scan.scanner import Scan
from bot.rules.rule import Rule, Weight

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


def winners(failures: list[LogError], scan: Scan, log: Log, is_usual: Callable[[int], bool]) -> list[Candidate]:
    guesses = [guessed for guessed in guesses_of(failures, scan, log) if not is_usual(guessed.line)]
    if scan.scope.failed is None and _ends_well(scan, failures, guesses):
        return []
    candidates = _contest(failures, guesses, scan, log)
    if len(candidates) != 1:
        return candidates
    [winner] = candidates
    return _reason_above(winner, failures, guesses, scan, log) or [_failed_download(winner, failures, log) or winner]


def _contest(failures: list[LogError], guesses: list[features.Guess], scan: Scan, log: Log) -> list[Candidate]:
    marked = {failure.line for failure in failures}
    scale = _Scale(scan, [guessed.line for guessed in guesses if guessed.line not in marked])
    if caught := _caught(failures, guesses, log):
        failures = [failure for failure in failures if failure not in caught]
        last_caught = max(failure.line for failure in caught)
        guesses = [guessed for guessed in guesses if guessed.line > last_caught]
    firm = [failure for failure in failures if failure.strength is Strength.FIRM]
    weak = ([failure] for failure in failures if failure.strength < Strength.FIRM)
    clusters = [*clusters_of(firm, (scan.last_success, scan.last_pass)), *weak]
    best = max(clusters, key=lambda cluster: (scale.of_cluster(cluster), cluster[-1].line), default=None)
    if guesses and (best is None or max(map(scale.of_guess, guesses)) > scale.of_cluster(best)):
        likeliest = max(guesses, key=lambda guessed: guessed.score).line
        best = next((cluster for cluster in clusters if any(failure.line == likeliest for failure in cluster)), None)
        if best is None:
            rivals = [*_rivals(guesses), *([last_caught] if caught else [])]
            return [Candidate(unmarked_failure(_GUESS, log, likeliest, scan.scope.last), None, Basis.GUESS, (), rivals)]
    if best is None:
        return []
    if best[0].strength is Strength.SYMPTOM:
        best = [_first_symptom(failures, best[0])]
    candidates = list(_of_cluster(best, scale.leader(best), firm, scan))
    if scale.of_cluster(best) < _SURE:
        candidates[0].rivals = _rivals(guesses)
    return candidates


def _reason_above(
    winner: Candidate, failures: list[LogError], guesses: list[features.Guess], scan: Scan, log: Log
) -> list[Candidate]:
    """An error that only gives an exit code, or says to look above, gives way to an error just before it."""
    summary = winner.failure
    if summary.category not in (None, "runtime") or not _is_summary(log.line(summary.line)):
        return []
    above = range(summary.heading - CLUSTER_GAP, summary.heading)
    errors = [each for each in failures if each.line in above and each.strength >= Strength.HINT]
    candidates = _contest(errors, [each for each in guesses if each.line in above], scan, log)
    if not candidates:
        return []
    reason = candidates[0]
    if reason.basis is Basis.GUESS and "labelled" not in features.signs_of(log.line(reason.failure.line)):
        return []
    summary.lose(f"it only reports the error on line {reason.failure.line}")
    reason.consequence, reason.rivals = summary.line, [summary.line]
    return candidates


def _is_summary(line: bytes) -> bool:
    signs = features.signs_of(line)
    return "summary" in signs or ("pointer" in signs and b"above" in line)


def _failed_download(winner: Candidate, failures: list[LogError], log: Log) -> Candidate | None:
    """A command or file that is missing right after a download failed is what the download was to bring."""
    missing = winner.failure
    if missing.category != "configuration":
        return None
    previous = next((number for number, text in log.nearest(missing.line, -2) if text.strip()), None)
    for failure in failures:
        is_error = failure.strength >= Strength.HINT
        if failure.line == previous and is_error and failure.category in ("infrastructure", "dependency"):
            missing.lose(f"it follows from the error on line {failure.line}")
            return Candidate(failure, rivals=[missing.line], consequence=missing.line)
    return None


def guesses_of(failures: list[LogError], scan: Scan, log: Log) -> list[features.Guess]:
    wrappers = {failure.line for failure in failures if failure.strength is Strength.WRAPPER}
    outers = (each.outer for each in failures if each.outer and each.outer.line in wrappers)
    stacks = (range(outer.heading, outer.line) for outer in outers)  # Their source lines may read like errors.
    return features.guesses_in(log, scan.scope.first, scan.scope.last, wrappers.union(scan.accounted, *stacks))


def _rivals(guesses: list[features.Guess]) -> list[int]:
    alarming = (guessed for guessed in guesses if guessed.is_alarming)
    return [guessed.line for guessed in (*heapq.nlargest(4, alarming, key=lambda g: g.score), *guesses[-3:])]


class _Scale:
    """Weighs how sure a candidate is against how far it is from the step's end."""

    def __init__(self, scan: Scan, telling: list[int]) -> None:
        self._scan = scan
        self._telling = telling

    def leader(self, cluster: list[LogError]) -> LogError:
        """If the step went on long after the last of several stack traces, that one did not end it."""
        leader = leader_of(cluster)
        return cluster[0] if leader.is_bare_trace and self._remoteness(leader.line) > _FAR else leader

    def of_cluster(self, cluster: list[LogError]) -> float:
        leader, last = leader_of(cluster), cluster[-1].line
        if leader.strength is Strength.WRAPPER and leader.rule.generic:  # The CI's own exit code.
            return _LAST_RESORT
        outlived = last < max(self._scan.last_success, self._scan.last_pass) and not leader.is_diagnostic
        return _WORTH[leader.strength] - _UNSURE * outlived - self._remoteness(last)

    def of_guess(self, guessed: features.Guess) -> float:
        """However the weights are fitted, no guess is worth as much as a hint."""
        return min(_UNSURE, guessed.likeness) - self._remoteness(guessed.line)

    def _remoteness(self, line: int) -> float:
        """Wrappers, noise and blank lines put no distance between an error and the step's end."""
        return features.remoteness(len(self._telling) - bisect.bisect_right(self._telling, line))


def _caught(failures: list[LogError], guesses: list[features.Guess], log: Log) -> set[LogError]:
    """An uncaught error is a program's last word. If ordinary lines and then a new error follow one, it was caught."""
    errors = [each for each in failures if each.strength in (Strength.FIRM, Strength.DOUBTED) or _may_pass(each)]
    marked = {failure.line for failure in failures}
    if not errors or not guesses or (last := guesses[-1]).line <= errors[-1].line:
        return set()
    if not last.is_alarming or "summary" in last.signs:
        return set()
    ordinary = [guessed.line for guessed in guesses if not guessed.is_alarming and log.line(guessed.line)[:1].isalnum()]
    carried_on = ordinary[-2] if len(ordinary) > 1 else 0
    is_new_error = last.line in marked or "labelled" in last.signs
    if not is_new_error and log.line(last.line)[:1].isspace():  # It is a detail of the error before it.
        return set()
    return {
        error
        for error in errors
        if (_may_pass(error) or (error.is_bare_trace and is_new_error)) and not error.ranks and error.line < carried_on
    }


def _may_pass(failure: LogError) -> bool:
    """Programs wait out a fault of the network, or a server of their own that is still starting."""
    is_passing = failure.category == "runtime" and failure.rule.weight is Weight.HINT
    return is_passing or failure.category == "infrastructure"


def _first_symptom(failures: list[LogError], last: LogError) -> LogError:
    """Of a run of symptoms, the first is nearest to the cause."""
    return next(each for each in failures if each.strength is Strength.SYMPTOM and last.line - each.line <= CLUSTER_GAP)


def _ends_well(scan: Scan, failures: list[LogError], guesses: list[features.Guess]) -> bool:
    """For a log that does not say how its job ended."""
    success = max(scan.last_success, scan.last_pass)
    firm = (failure for failure in failures if failure.strength is Strength.FIRM)
    errors = [failure.line for failure in firm if failure.line > success or failure.is_diagnostic]
    errors += [guessed.line for guessed in guesses if guessed.is_alarming and guessed.line > success]
    return success > 0 and not errors and scan.last_wrapper < success


def _of_cluster(cluster: list[LogError], leader: LogError, firm: list[LogError], scan: Scan) -> Iterator[Candidate]:
    if leader.is_diagnostic:
        since = min(scan.last_success, cluster[0].line - 1)
        yield from listed([failure for failure in firm if failure.is_diagnostic and failure.line > since])
        return
    yield Candidate(leader, basis=Basis.ERROR if leader.strength > Strength.SYMPTOM else Basis.WRAPPER)
    if leader.ranks:
        yield from (Candidate(f) for f in firm if f is not leader and f.ranks and f.line >= cluster[0].line)
    elif leader.category == "test":
        yield from (Candidate(f) for f in firm if f is not leader and f.rule is leader.rule)
