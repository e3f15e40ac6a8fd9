"""The provider of last resort: it makes a log of what a check run or status says about itself."""

import re
from collections.abc import Iterable

from bot.ci.checks import Check
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.ci.provider import Provider
from bot.github.models import Annotation, CheckOutput, CheckRun, Status
from bot.verdicts.job import Reading

NO_LOG = "its log is not on GitHub"

_MARKUP = re.compile(r"(?m)^(?:`{3,}\w*|(?: ?</?(?:details|pre|code)>| ?<summary>[^<\n]*</summary>)+)[ \t]*$\n?")


class CheckText(Provider):
    name = "check-text"

    def claims(self, posted: Check, repository: str) -> bool:
        return True

    def version_of(self, check: Check, repository: str) -> object:
        """A CI may fill in its output after the end."""
        return check.origin.output if isinstance(check.origin, CheckRun) else None

    async def read(self, fetch: LogFetch) -> JobReadings:
        return {fetch.check.name: await what_it_says(fetch, fetch.check.origin)}


async def what_it_says(fetch: LogFetch, posted: object) -> Reading:
    if isinstance(posted, Status):
        return Reading(diagnosis=await fetch.diagnose_text(posted.description), problem=NO_LOG)
    assert isinstance(posted, CheckRun)
    annotations = await fetch.annotations(posted.id) if posted.output.annotations_count else []
    text = _output_as_log(posted.output, annotations)
    return Reading(diagnosis=await fetch.diagnose_text(text), problem=None if text else NO_LOG)


def annotations_as_log(annotations: Iterable[Annotation]) -> str:
    lines = []
    for note in annotations:
        if note.annotation_level != "failure":
            continue
        # `.github` is the path of an annotation that is about no file.
        place = f"{note.path}:{note.start_line or 1}: error: " if note.path not in ("", ".github") else "##[error]"
        lines += [place + (note.message or note.title), *filter(None, [note.raw_details])]
    return "\n".join(lines)


def without_markup(markdown: str) -> str:
    return _MARKUP.sub("", markdown.replace("\r\n", "\n")).strip("\n") + "\n"


def _output_as_log(output: CheckOutput, annotations: Iterable[Annotation]) -> str:
    parts = [output.title, without_markup(output.summary), without_markup(output.text)]
    return "\n".join(part.strip("\n") for part in (*parts, annotations_as_log(annotations)) if part.strip())
