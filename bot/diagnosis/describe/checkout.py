"""Finds the folder that `actions/checkout` put the repository in, since its `path` may name one in the workspace."""

import re

from bot.diagnosis.log.lines import Log

_FIRST_LINES = 1000
_CHECKOUT = re.compile(
    rb"^Syncing repository: [\w.-]+/(?P<name>[\w.-]+)\n(?:.*\n)?"
    rb"Working directory is '.*?[/\\](?P=name)[/\\](?P=name)(?:[/\\](?P<folder>.+))?'$",
    re.MULTILINE,
)


def checkout_folder(log: Log) -> str:
    """With a closing slash, or empty. The workspace is named after the job's repository, which tells it from others."""
    lines = (line for page in log.pages(1, min(log.length, _FIRST_LINES)) for line in page.lines[:_FIRST_LINES])
    folders = {found["folder"] or b"" for found in _CHECKOUT.finditer(b"\n".join(line[:300] for line in lines))}
    folder = folders.pop().decode(errors="replace").replace("\\", "/") if len(folders) == 1 else ""
    return folder and f"{folder}/"
