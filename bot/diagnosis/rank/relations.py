"""Two reasons why an error is not the cause: it follows from an earlier one, or the step outlived it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import CAPTURED_WITHIN, CLUSTER_GAP, Candidate
from bot.diagnosis.rank.guesses import Guess
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.signs import signs_of
from bot.rules.rule import Weight


def follows_from(effect: Candidate, earlier: LogError, log: Log) -> bool:
    error = effect.error
    distance = error.line - earlier.line
    if distance <= 0:
        return False
    if effect.test:  # A program that a test starts may print its crash outside the test's report.
        return distance <= CAPTURED_WITHIN and earlier.category == "crash" and not earlier.is_bare_trace
    if error.strength is Strength.SYMPTOM and earlier.strength is Strength.SYMPTOM:
        return distance <= CLUSTER_GAP
    if error.category == "configuration":  # What is missing right after a download failed is what that was to bring.
        if earlier.category not in ("infrastructure", "dependency"):
            return False
        return earlier.line == next((number for number, text in log.nearest(error.line, -2) if text.strip()), None)
    return error.heading - earlier.line <= CLUSTER_GAP and earlier.line in summed_up_by(error, log)


def summed_up_by(error: LogError, log: Log) -> range:
    """The lines just above an error that only gives an exit code, or says to look above. None for any other."""
    line = log.line(error.line)
    signs = signs_of(line)
    if error.category in (None, "runtime") and ("summary" in signs or ("pointer" in signs and b"above" in line)):
        return range(error.heading - CLUSTER_GAP, error.heading)
    return range(0)


class Sequel(NamedTuple):
    """What a step went on to do."""

    ordinary_until: int = 0
    """Ordinary output goes on up to this line, and then something else goes wrong."""
    ends_in_an_error: bool = False
    """That is surely an error of its own."""
    first_test: int = 0
    wrappers: Sequence[LogError] = ()


def was_outlived(error: LogError, sequel: Sequel) -> bool:
    if error.category == "lint" and error.line <= sequel.first_test:
        # The step went on to its tests, and no task runner said that the linter had failed.
        between = (each for each in sequel.wrappers if error.line < each.line < sequel.first_test)
        return not error.stream and all(each.pack == error.pack for each in between)
    if error.line >= sequel.ordinary_until or error.ranks:
        return False
    # An uncaught error is a program's last word, so this one was caught.
    return _may_pass(error) or (_is_raised(error) and error.is_bare_trace and sequel.ends_in_an_error)


def sequel_of(errors: Sequence[LogError], guesses: Sequence[Guess], log: Log) -> Sequel:
    """What a step with no failed test did after its errors. Nothing, unless its last line is a new complaint."""
    serious = [error for error in errors if _is_raised(error) or _may_pass(error)]
    if not serious or not guesses or (last := guesses[-1]).line <= serious[-1].line:
        return Sequel()
    if not last.is_alarming or "summary" in last.signs:
        return Sequel()
    is_an_error = "labelled" in last.signs or any(error.line == last.line for error in errors)
    if not is_an_error and log.line(last.line)[:1].isspace():  # It is a detail of the error before it.
        return Sequel()
    ordinary = [each.line for each in guesses if not each.is_alarming and log.line(each.line)[:1].isalnum()]
    if len(ordinary) < 2:
        return Sequel()
    return Sequel(ordinary_until=ordinary[-2], ends_in_an_error=is_an_error)


def _is_raised(error: LogError) -> bool:
    return error.strength in (Strength.FIRM, Strength.DOUBTED)


def _may_pass(error: LogError) -> bool:
    """Programs wait out a fault of the network, or a server of their own that is still starting."""
    is_passing = error.category == "runtime" and error.rule.weight is Weight.HINT
    return is_passing or error.category == "infrastructure"
