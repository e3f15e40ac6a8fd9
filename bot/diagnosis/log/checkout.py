"""What the head of a log says was checked out, and where."""

import re

from bot.diagnosis.log.lines import Log
from bot.diagnosis.result import MergeCommit
from bot.rules.terms import CHECKED_OUT_MERGE, FETCHED_MERGE

_FIRST_LINES = 3000  # A full fetch prints a line for each branch and tag.
_LONGEST_LINE = 400
_FOLDER = re.compile(
    r"^Syncing repository: [\w.-]+/(?P<name>[\w.-]+)\n(?:.*\n)?"
    r"Working directory is '.*?[/\\](?P=name)[/\\](?P=name)(?:[/\\](?P<folder>.+))?'$",
    re.MULTILINE,
)


def checkout_folder(log: Log) -> str:
    """The folder of the workspace that the job's own repository is in, with a closing slash, or empty."""
    folders = {found["folder"] or "" for found in _FOLDER.finditer(_head(log))}
    folder = folders.pop().replace("\\", "/") if len(folders) == 1 else ""
    return folder and f"{folder}/"


def merge_commit(log: Log) -> MergeCommit | None:
    """The pull request's test merge, if the job ran on one."""
    head = _head(log)
    fetched, checked_out = FETCHED_MERGE.search(head), CHECKED_OUT_MERGE.search(head)
    if checked_out:
        return MergeCommit((fetched or checked_out)["commit"], checked_out["head"], checked_out["base"])
    return MergeCommit(fetched["commit"]) if fetched else None


def _head(log: Log) -> str:
    pages = log.pages(1, min(log.length, _FIRST_LINES))
    lines = (line[:_LONGEST_LINE] for page in pages for line in page.lines[:_FIRST_LINES])
    return b"\n".join(lines).decode(errors="replace")
