"""What moved between the base's run and this one, and whether that could be why the job now fails."""

import re
from collections.abc import Collection, Iterable, Sequence

from bot.diagnosis.describe.environment import plain_name
from bot.diagnosis.result import Cause, Diagnosis, Fact
from bot.grouping import group_by
from bot.rules.rule import meaning_of
from bot.rules.terms import MANIFEST, PIN_FILE, REFUSED_OPTION, WRONG_CALL
from bot.verdicts.change import Change
from bot.verdicts.job import Case
from bot.verdicts.model import Moved

_SECRETS = "secrets"  # The name of the runner's fact.
_LONGEST_LINE = 500
_REQUIREMENT = re.compile(r"""(@?\w[\w./-]*)(?:\[[\w,-]*\])?([\s"':=<>~^!@,]+v?\d[^\s"']*)?""")
_MAJOR = re.compile(r"v?(1?\d)\.")  # A higher one is mostly a year, or promises as little.
_FLOOR = re.compile(r"""[\s"':=]*>=\s*v?[\d.]+,?""")
_PIN = re.compile(r"\s*==\s*\d+\.\d+\.\d+")
_VERSION = re.compile(r"\d[\w.+-]*")


def moved_between(base: Diagnosis, ours: Diagnosis, change: Change | None) -> tuple[Moved, ...]:
    """Those that a failure names come first. A quiet flag or a warm cache prints less, so both logs must differ."""
    before, moved, pins = _by_name(base.facts), [], None
    for key, facts in _by_name(ours.facts).items():
        then, now = [each.version for each in before.get(key, ())], [each.version for each in facts]
        gone, come = [each for each in then if each not in now], [each for each in now if each not in then]
        if gone and come:
            pins = pins or _Pins(change or Change())
            move = Moved(facts[-1].name, gone[-1], come[-1], facts[-1].category)
            if not pins.choose(move):
                moved.append(move)
    named = {name for cause in ours.causes for name in (*cause.names, *cause.tools)}
    return tuple(sorted(dict.fromkeys(moved), key=lambda each: (each.name not in named, not each.category)))


def named_by(case: Case, moved: Sequence[Moved], change: Change | None) -> tuple[Moved, ...]:
    """Those in the failure's message or traceback, and then the tool that failed. Else those that may break a call."""
    cause = case.cause
    tools = set(cause.tools)
    if case.test and change and _leads_into(change, case):
        tools, names = set(), {name for name in cause.names if name not in tools or name in cause.message}
    else:
        names = set(cause.names)
    telling = [each for each in moved if each.name != _SECRETS and not _is_a_toolchains_patch(each)]
    named = sorted((each for each in telling if each.name in names | tools), key=lambda each: each.name in tools)
    # A call that no longer fits fails in the caller, so no frame is the package's.
    if not named and WRONG_CALL.search(cause.message) and not (change and change.could_hide_in(case)):
        return tuple(filter(_is_a_major_release, telling))
    return tuple(named)


def may_have_dropped_an_option(case: Case, change: Change) -> bool:
    """Whether a tool may have moved unseen, as under `npm install`. Not if the change names it, or the option."""
    cause = case.cause
    if case.test or cause.tools or not (refused := REFUSED_OPTION.search(cause.message)):
        return False
    ran = [command for step in case.job.diagnosis.failed_work for command in (step.echoed or step.commands)[-1:]]
    programs = (command.removeprefix("npx ").partition(" ")[0] for command in ran)
    return change.edited_words.isdisjoint(word.replace("_", "-") for word in (refused["option"], *programs))


def lacks_a_secret(case: Case, base: Diagnosis, moved: Sequence[Moved]) -> bool:
    """Whether the step that failed was given fewer secrets than on the base, as a fork's or Dependabot's is."""
    if not any(each.name == _SECRETS for each in moved) or _is_in_source(case.cause):
        return False
    by_key = {step.key: step for step in base.work}
    for index, step in enumerate(case.job.diagnosis.work):
        # A secret in the script's first line is in the step's name too.
        theirs = by_key.get(step.key) or next(iter(base.work[index:]), step)
        if step.reach and step.secrets < theirs.secrets:
            return True
    return False


def _leads_into(change: Change, case: Case) -> bool:
    """Then the test runner only reports the failure, and is not what failed."""
    return change.touches(case) or any(frame.location.path in change.files for frame in case.cause.frames)


def _is_in_source(cause: Cause) -> bool:
    return meaning_of(cause.category).lists_many and cause.location is not None and not cause.is_about_the_pull


def _is_a_major_release(moved: Moved) -> bool:
    then, now = (_MAJOR.match(version) for version in (moved.base, moved.now))
    return moved.category == "dependency" and then is not None and now is not None and then[1] != now[1]


def _is_a_toolchains_patch(moved: Moved) -> bool:
    return moved.category == "build" and moved.base.split(".")[:2] == moved.now.split(".")[:2]


def _by_name(facts: Iterable[Fact]) -> dict[tuple[str, str], list[Fact]]:
    return group_by(facts, lambda fact: (fact.source, plain_name(fact.name)))


class _Pins:
    """The versions that a change chooses itself, in a manifest, a lock file or a workflow."""

    def __init__(self, change: Change) -> None:
        files = [each for path, each in change.diffs.items() if MANIFEST.search(path) or PIN_FILE.search(path)]
        self._is_unread = any(each.patches is None and MANIFEST.search(each.path) for each in files)
        self._edited: dict[str, list[tuple[str, str]]] = {}
        """By name, each requirement that it adds or removes, after that sign."""
        self._beside: dict[str, list[Collection[str]]] = {}
        """By each version that it adds, the names in that hunk: a lock file has the two on different lines."""
        for hunk in (hunk for each in files for hunk in each.hunks):
            found: dict[str, set[tuple[str, str]]] = {"+": set(), "-": set(), " ": set()}
            for line in hunk.lines:
                if not line.text.lstrip().startswith(("#", "//")):  # A comment, such as `# via rates`, pins nothing.
                    found[line.sign].update(_REQUIREMENT.findall(plain_name(line.text[:_LONGEST_LINE])))
            for name, wanted in found["+"] ^ found["-"]:
                self._edited.setdefault(name, []).append(("+" if (name, wanted) in found["+"] else "-", wanted))
            names = {name.removeprefix("node-modules/") for each in found.values() for name, _ in each}
            for version in set(_VERSION.findall(repr(found["+"] - found["-"]))):
                self._beside.setdefault(version, []).append(names)

    def choose(self, moved: Moved) -> bool:
        then, parts = (re.sub(r"^\D+", "", version).split(".") for version in (moved.base, moved.now))
        name = plain_name(moved.name)
        if moved.category == "dependency":
            is_beside = any(name in names for names in self._beside.get(".".join(parts), ()))
            return self._is_unread or is_beside or _could_bring(self._edited.get(name, ()), moved)
        # A workflow asks for Python 3.13, and gets 3.13.1.
        telling = (parts[:length] for length in range(1, len(parts) + 1) if parts[:length] != then[:length])
        return any(".".join(start) in self._beside for start in telling)


def _could_bring(edits: Sequence[tuple[str, str]], moved: Moved) -> bool:
    """Whether these edits of a requirement may be why it moved. A floor that the old version met is not."""
    added = [wanted for sign, wanted in edits if sign == "+"]
    if added and all(_PIN.fullmatch(each) and _numbers(each) != _numbers(moved.now) for each in added):
        return False
    if added and all(_FLOOR.fullmatch(wanted) for _, wanted in edits):
        return any(_numbers(wanted) > _numbers(moved.base) for wanted in added)
    return bool(edits)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]
