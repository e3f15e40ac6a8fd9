"""Makes logs of what a check says about itself, since other CIs give GitHub no log."""

import re
from collections.abc import Iterable
from itertools import groupby

from bot.github.models import Annotation, CheckOutput

# Jenkins does not escape a log, so a fence says little. A heading with this line after it starts a block.
_JENKINS_BLOCK = re.compile(r"^### `?(?P<path>.{1,500}?)`? ?\n+(?P<lead>(?:Error|Warning) in .*)\n?", re.MULTILINE)
_MARKUP = re.compile(r"(?m)^(?:`{3,}\w*|(?: ?</?(?:details|pre|code)>| ?<summary>[^<\n]*</summary>)+)[ \t]*$\n?")
_BUILD_LOG = re.compile(r"<summary>Build log</summary>", re.IGNORECASE)


def jenkins_stages(output: CheckOutput) -> dict[str, str]:
    """The log of each failed stage, by the stage's path. Empty unless the output is a Jenkins pipeline's."""
    _, *pieces = _JENKINS_BLOCK.split(output.summary.replace("\r\n", "\n"))
    stages: dict[str, str] = {}
    for path, _lead, block in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        *parents, step = path.split(" / ")
        stage = " / ".join(name for name, _ in groupby(parents or [step]))  # A parallel branch repeats its stage.
        message, *log = _BUILD_LOG.split(block, maxsplit=1)
        stages[stage] = stages.get(stage, "") + _without_markup("\n".join([*log, message]))
    return stages


def output_as_log(output: CheckOutput, annotations: Iterable[Annotation]) -> str:
    parts = [output.title, _without_markup(output.summary), _without_markup(output.text)]
    return "\n".join(part.strip("\n") for part in (*parts, annotations_as_log(annotations)) if part.strip())


def annotations_as_log(annotations: Iterable[Annotation]) -> str:
    lines = []
    for note in annotations:
        if note.annotation_level != "failure":
            continue
        # `.github` is the path of an annotation that is about no file.
        place = f"{note.path}:{note.start_line or 1}: error: " if note.path not in ("", ".github") else "##[error]"
        lines += [place + (note.message or note.title), *filter(None, [note.raw_details])]
    return "\n".join(lines)


def _without_markup(markdown: str) -> str:
    return _MARKUP.sub("", markdown.replace("\r\n", "\n")).strip("\n") + "\n"
