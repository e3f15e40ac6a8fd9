"""Two reasons why an error is not the cause: it follows from another one, or the step outlived it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import CAPTURED_WITHIN, CLUSTER_GAP, Candidate
from bot.diagnosis.rank.guesses import REACH, Guess
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.signs import ALARMS, looks_like_an_error, signs_of
from bot.rules.rule import Weight
from bot.rules.terms import COMPARED_VALUE, Term

AFTERMATH = Term("aftermath")
CLOSING = Term("closing")
FAILED_MARK = Term("failed-mark")
FALLING_BACK = Term("falling-back")
PROBE = Term("probe")
SECOND_HAND = Term("second-hand")
TIDYING = Term("tidying")
_CALLS_ITSELF_AN_ERROR = frozenset({"labelled", "exception", "shouted error", "crossed or numbered"})
_BESIDE = 4
_LONGEST = 300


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
        if earlier.category not in ("infrastructure", "dependency") or distance > CLUSTER_GAP:
            return False
        return all(looks_like_an_error(text) for _, text in log.walk(earlier.line, error.line) if text.strip())
    return error.heading - earlier.line <= CLUSTER_GAP and earlier.line in summed_up_by(error)


def summed_up_by(error: LogError) -> range:
    """The lines just above an error that is a closing line. None for any other."""
    if error.category in (None, "runtime", "unknown") and is_closing(error.message):
        return range(error.heading - CLUSTER_GAP, error.heading)
    return range(0)


def is_closing(message: str) -> bool:
    """Whether it only gives an exit code or a count, points above, or says that something failed or is gone."""
    text = message[:_LONGEST]
    signs = signs_of(text.encode(errors="replace"))
    if "summary" in signs or ("pointer" in signs and "above" in text):
        return True
    return bool(CLOSING.search(text) or SECOND_HAND.search(text))


def gives_the_reason(guess: Guess, closing: LogError, log: Log) -> bool:
    """A line that no rule knows must call itself an error, or complain right above the closing line."""
    if not guess.is_alarming or guess.line not in summed_up_by(closing) or is_closing(log.text(guess.line)):
        return False
    if closing.heading - guess.line <= _BESIDE and guess.signs & (ALARMS - {"failure"}):
        return True
    return not guess.signs.isdisjoint(_CALLS_ITSELF_AN_ERROR)


def is_second_hand(error: LogError, log: Log) -> bool:
    """Whether a test's error only says that another program failed. An assertion's source and values count too."""
    if not error.line or error.is_fatal or error.strength > Strength.FIRM:
        return False
    below = (log.text(number) for number, _ in log.walk(error.line, min(error.line + _BESIDE, log.length)))
    said = [error.message, *filter(COMPARED_VALUE.search, (text[:_LONGEST] for text in below))]
    if error.category == "test" and error.line > 1:
        said.append(log.text(error.line - 1))
    return SECOND_HAND.search(" ".join(text[:_LONGEST] for text in said)) is not None


def explains(other: LogError, error: LogError) -> bool:
    """Whether a program's error can lie behind a test's second-hand one. Not an outage, since tests stage those."""
    if other.strength < Strength.DOUBTED or other.category in ("test", "infrastructure"):
        return False
    is_chained = other in error.chain() or error in other.chain()
    return not is_chained and other.message != error.message and not is_closing(other.message)


def ended_a_test(error: LogError, log: Log) -> bool:
    """Whether the next result after an error that is in no test's output is a failure."""
    for number, text in log.nearest(error.line, CLUSTER_GAP):
        if FAILED_MARK.search(log.text(number)[:_LONGEST]):
            return True
        if text.startswith(b".") or "passing" in signs_of(text):
            break
    return False


class Sequel(NamedTuple):
    """What a step went on to do."""

    ordinary_until: int = 0
    """Ordinary output goes on up to this line, and then something else goes wrong."""
    ends_in_an_error: bool = False
    """That is surely an error of its own."""
    new_work: int = 0
    """Here it took up other work, and its last complaint is of that."""
    first_test: int = 0
    wrappers: Sequence[LogError] = ()


def was_outlived(error: LogError, sequel: Sequel) -> bool:
    if error.category == "lint" and error.line <= sequel.first_test:
        # The step went on to its tests, and no task runner said that the linter had failed.
        between = (each for each in sequel.wrappers if error.line < each.line < sequel.first_test)
        return not error.stream and all(each.pack == error.pack for each in between)
    if error.line >= sequel.ordinary_until or error.ranks:
        return False
    if _may_pass(error):
        return True
    if error.line < sequel.new_work and not (error.is_diagnostic or error.is_fatal):
        return error.strength < Strength.FIRM or sequel.ends_in_an_error
    # An uncaught error is a program's last word, so this one was caught.
    return error.strength in (Strength.FIRM, Strength.DOUBTED) and error.is_bare_trace and sequel.ends_in_an_error


def was_worked_around(error: LogError, guesses: Sequence[Guess], log: Log) -> bool:
    """Whether it is a probe's, or the program says beside it that it does without, and the step has more to say."""
    if not guesses or not 0 < guesses[-1].line - error.line < REACH or error.category == "lint" or error.is_fatal:
        return False
    beside = [number for number, _ in log.nearest(error.line, _BESIDE)]
    if 1 < error.heading < error.line:  # A logger puts its own words above the trace.
        beside.append(error.heading - 1)
    said = [number for number in beside if FALLING_BACK.search(log.text(number)[:_LONGEST])]
    if not said and not PROBE.search(error.text[:_LONGEST]):
        return False
    later = (each.line for each in guesses[-_BESIDE:] if each.line > max(said, default=error.line + _BESIDE))
    return any(not (is_closing(text) or TIDYING.search(text)) for text in map(log.text, later))


def sequel_of(errors: Sequence[LogError], guesses: Sequence[Guess], log: Log) -> Sequel:
    """What a step with no failed test did after its errors. Nothing, unless it ends with a new complaint."""
    marked = {error.line for error in errors if error.strength > Strength.SYMPTOM}
    complaints = (each for each in reversed(guesses[-_BESIDE:]) if each.is_alarming or each.line in marked)
    last = next((each for each in complaints if not is_closing(log.text(each.line))), None)
    serious = [error for error in errors if error.strength in (Strength.FIRM, Strength.DOUBTED) or _may_pass(error)]
    if last is None or (serious and last.line <= serious[-1].line):
        return Sequel()
    # An exception that no rule marks is mostly the end of the chain before it.
    is_an_error = last.line in marked or not last.signs.isdisjoint(_CALLS_ITSELF_AN_ERROR - {"exception"})
    if not is_an_error and log.line(last.line)[:1].isspace():  # It is a detail of the error before it.
        return Sequel()
    calm = (each for each in guesses if each.line < last.line and not each.is_alarming)
    ordinary = [each for each in calm if not log.line(each.line)[:1].isspace()]
    if len(ordinary) < 2 or any(TIDYING.search(log.text(each.line)) for each in ordinary[-2:]):
        return Sequel()
    new_work = max((each.line for each in ordinary if each.signs & {"activity", "passing"}), default=0)
    is_reported = any(
        each.line > new_work and each.strength is Strength.WRAPPER and not each.rule.generic for each in errors
    )
    if is_reported or AFTERMATH.search(log.text(last.line)[:_LONGEST]):
        new_work = 0
    if not new_work and last is not guesses[-1]:
        return Sequel()
    return Sequel(ordinary_until=ordinary[-2].line, ends_in_an_error=is_an_error, new_work=new_work)


def _may_pass(error: LogError) -> bool:
    """Programs wait out a fault of the network, or a server of their own that is still starting."""
    is_passing = error.category == "runtime" and error.rule.weight is Weight.HINT
    return is_passing or error.category == "infrastructure"
