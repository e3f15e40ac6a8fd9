"""What the author changed, and whether a failure lies in it."""

import functools
import posixpath
import re
from collections.abc import Collection, Iterable

from bot.diagnosis import normalise
from bot.diagnosis.log.paths import endings_of
from bot.diagnosis.names import parts_of
from bot.diagnosis.read.renames import stem_of
from bot.diagnosis.request import Renames
from bot.diagnosis.result import Cause, Diagnosis, Frame, StepWork
from bot.rules.rule import meaning_of
from bot.verdicts.diff import FileDiff
from bot.verdicts.job import Case, FailedJob

PROSE = re.compile(
    r"(?i)\.(?:md|rst|adoc)$|(?:^|/)(?:change(?:s|log)|news|history|authors|readme|licen[cs]e|notice)(?:\.txt)?$"
)
_NAME = re.compile(r"[\w.-]+")
_WORD_END = re.compile(r"\w\b")
_LONGEST_NAME = 255
_STEM = re.compile(r"[\w-]+")
_WORD_OR_OPTION = re.compile(r"(?:--no-)?(\w[\w-]*)")
_WORKFLOW = re.compile(r"(?i)\.ya?ml$|Jenkinsfile")
_YAML_KEY = re.compile(r"^[\s-]*-\s+(?:[\w-]+: )?|^\s*(?:[\w-]+: |sh )")
_EXPRESSION_OR_CHAIN = re.compile(r"\$\{\{[^}]{0,200}\}\}|&&|;")
_SHORTEST_ARGUMENTS = 12
_RUNS_A_SCRIPT = re.compile(r"(?:sudo )?(?:(?:\w*sh|source|\.|python[\d.]*|node) (?:-\w+ )*|(?=\S*/))(?P<script>\S+)")


class Change:
    """Its files are indexed, so that a question takes no longer for 3,000 of them than for three."""

    def __init__(self, diffs: Iterable[FileDiff] = ()) -> None:
        self.diffs = {each.path: each for each in diffs}
        self.renames = {each.renamed_from: path for path, each in self.diffs.items() if each.renamed_from}
        self.files = frozenset(self.diffs)
        self.present_files = {path for path, each in self.diffs.items() if not each.is_removed}
        self.base_names = set(map(posixpath.basename, self.files))
        self._endings = {ending for file in self.files for ending in endings_of(file)}
        self._names = {name for file in self.files for name in _NAME.findall(posixpath.basename(file))[-1:]}
        self._test_modules = {posixpath.basename(f).partition(".")[0] for f in self.files if "test" in f.lower()}
        self._quoted: dict[tuple[FailedJob, str], bool] = {}
        self._listed: dict[FailedJob, bool] = {}
        self.is_only_prose = bool(self.files) and all(map(PROSE.search, (*self.files, *self.renames)))
        # These are asked for each of a job's failed tests.
        self.edits_command_of = functools.cache(self._edits_command_of)
        self._is_named_in = functools.cache(self._names_a_file)

    @functools.cached_property
    def edited_words(self) -> set[str]:
        """Those of the lines that it adds or removes, outside prose. With hyphens, as a field's option is spelt."""
        code = (each for path, each in self.diffs.items() if not PROSE.search(path))
        lines = (line for each in code for sign in "+-" for line in each.lines(sign))
        return {word for line in lines for word in _WORD_OR_OPTION.findall(line.text.replace("_", "-"))}

    def is_named_by(self, case: Case) -> bool:
        """Whether the failure names one of its files, or comes from a tool that was given one."""
        commands = [command for step in case.job.diagnosis.failed_work for command in step.commands]
        places = [frame.location.path for frame in case.cause.frames]
        texts = [case.cause.message, *places, *commands]
        return self.touches(case) or self._is_quoted_by(case) or any(map(self._is_named_in, texts))

    def adds_the_failing_line(self, case: Case) -> bool:
        return any(map(self._adds, case.cause.deepest_frames))

    def renames_named_in(self, diagnoses: Iterable[Diagnosis]) -> Renames:
        """Those of the files that a failure in these logs may be about."""
        if not self.renames:
            return ()
        texts: list[str] = []
        for diagnosis in diagnoses:
            texts += (line.text for line in diagnosis.compared_lines)
            for cause in diagnosis.causes:
                texts += [*cause.tests, *(frame.location.path for frame in cause.frames)]
                texts += (each.location.path for each in cause.locations)
        words = set(_STEM.findall(" ".join(texts)))
        return tuple((old, new) for old, new in self.renames.items() if words.issuperset(_STEM.findall(stem_of(old))))

    def could_hide_in(self, case: Case) -> bool:
        """Whether a fault of the change could read just like this failure."""
        if any(map(self._adds, case.cause.frames)):
            return True
        places = [frame.location for frame in case.cause.deepest_frames]
        for place in places:
            if place.path in self.diffs and (place.line is None or self.diffs[place.path].patches is None):
                return True
        # A formatter may give only the first line that it would change.
        names_a_line = any(place.line for place in places) and "/unformatted" not in case.cause.rule
        return not (case.test or names_a_line or case.cause.admitted) and self._is_listed_by(case.job)

    def _edits_command_of(self, job: FailedJob) -> bool | None:
        """Whether it adds a command of a failed step, or changes a script that one runs. None if that is unknown."""
        commands = [command for step in job.diagnosis.failed_work for command in step.commands]
        scripts = (found["script"] for command in commands if (found := _RUNS_A_SCRIPT.match(command)))
        if any(self._has(posixpath.normpath(script)) for script in scripts):
            return True
        workflows = [each for path, each in self.diffs.items() if _WORKFLOW.search(path)]
        added = {_YAML_KEY.sub("", line.text).strip(" '\"\\") for each in workflows for line in each.lines("+")}
        if any(_is_part_of(text, commands) for text in added):
            return True
        return None if any(each.patches is None for each in workflows) else False

    def touches(self, case: Case) -> bool:
        """Whether it changes the file that the case fails in, or its test's."""
        if case.cause.location and self._has(case.cause.location.path):
            return True
        if not case.test:
            return False
        # A test's name may give only its module or class.
        is_its_module = not self._test_modules.isdisjoint(parts_of(case.test)[:-1])
        return is_its_module or self._is_named_in(case.test) or self._is_quoted_by(case)

    def _adds(self, frame: Frame) -> bool:
        """Whether it adds this line, given by the repository's path and the head's number."""
        return frame.location.path in self.diffs and frame.location.line in self.diffs[frame.location.path].added

    def _has(self, logged: str) -> bool:
        """Tools give a path from wherever they run."""
        return logged in self._endings or not self.files.isdisjoint(endings_of(logged))

    def _is_listed_by(self, job: FailedJob) -> bool:
        """A check such as `gofmt -l` names a file alike, however much is wrong in it. Not every line's text is kept."""
        if job not in self._listed:
            texts = [line.text for line in job.diagnosis.compared_lines]
            texts += (line.text for cause in job.diagnosis.causes for line in cause.excerpt if line.text)
            self._listed[job] = bool(self.files) and (not all(texts) or any(map(self._is_named_in, texts)))
        return self._listed[job]

    def _is_quoted_by(self, case: Case) -> bool:
        cause, key = case.cause, (case.job, case.cause.fingerprint)
        if key not in self._quoted:
            texts = [cause.reproduce or "", *(line.text for line in cause.excerpt)]
            self._quoted[key] = any(map(self._is_named_in, texts))
        return self._quoted[key]

    def _names_a_file(self, text: str) -> bool:
        words = (word[:_LONGEST_NAME] for word in _NAME.findall(text))
        return any(word[: end.end()] in self._names for word in words for end in _WORD_END.finditer(word))


def has_another_command(job: FailedJob, base: Iterable[Diagnosis]) -> bool:
    """Whether a failed step's script is none of those in the base's log, though that came as far."""

    def script(step: StepWork) -> list[bytes]:
        return [normalise.wording(command.encode()) for command in step.commands]

    failed = [(index, step) for index, step in enumerate(job.diagnosis.work) if step.reach and step.commands]
    return any(
        (index < len(theirs.work) or not theirs.causes) and script(step) not in map(script, theirs.work)
        for theirs in base
        if any(step.commands for step in theirs.work)
        for index, step in failed
    )


def is_about_the_code(cause: Cause, test: str) -> bool:
    """As opposed to a check of each pull request's own title, labels or changelog entry."""
    meaning = meaning_of(cause.category)
    is_in_source = cause.location and meaning.lists_many and not PROSE.search(cause.location.path)
    if test or is_in_source or meaning.from_outside:
        return True
    names_no_place = cause.location is None and cause.category in ("lint", "test", "runtime")
    return not (names_no_place or cause.is_about_the_pull)


def overlap(one: Collection[str], other: Collection[str]) -> bool:
    """Whether two changes touch one file. Prose does not count, since every change may add to a changelog."""
    return any(not PROSE.search(file) for file in set(one).intersection(other))


def _is_part_of(written: str, commands: Iterable[str]) -> bool:
    """Whether a workflow's line gives one of the commands, or some of its words. The log has expressions filled in."""
    pieces = [piece.strip() for piece in _EXPRESSION_OR_CHAIN.split(written)]
    telling = [piece for piece in pieces if len(piece) >= _SHORTEST_ARGUMENTS]
    return any(command in pieces or any(piece in command for piece in telling) for command in commands)
