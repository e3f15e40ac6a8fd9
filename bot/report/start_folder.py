"""Starts a job's command in the right folder. A log hides a step's `working-directory`, but the list of files tells."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from bot.diagnosis.describe.replay import unnamed_part
from bot.diagnosis.result import Cause
from bot.rules.terms import ENTERS_FOLDERS, NEEDS_FILE
from bot.verdicts.model import Judgement


def file_needed_by(cause: Cause) -> str | None:
    """The file without which its command cannot start, such as `package.json`."""
    found = NEEDS_FILE.search(cause.reproduce or "") if cause.location else None
    return found.lastgroup.replace("_", ".") if found and found.lastgroup else None


def started(judgement: Judgement, files: Mapping[str, str | None]) -> Judgement:
    findings = (replace(each, cause=started_in_its_folder(each.cause, files)) for each in judgement.findings)
    return replace(judgement, findings=tuple(findings))


def started_in_its_folder(cause: Cause, files: Mapping[str, str | None]) -> Cause:
    """`files` has the repository's file for the cause's path, and for the one that its command needs."""
    command = cause.reproduce
    if not (command and cause.reproduce_is_quoted and cause.location) or command.startswith(("cd ", "(cd ")):
        return cause
    paths = [file_needed_by(cause)]
    if not any(map(ENTERS_FOLDERS.search, command.split(" && "))):
        paths.append(cause.location.path)  # The tool printed it from where it was started.
    for path in filter(None, paths):
        folder = (files.get(path) or "").removesuffix(path).rstrip("/")
        is_inside = (files.get(cause.location.path) or "").startswith(f"{folder}/")
        if is_inside and unnamed_part(folder, command) == folder and not folder.startswith("-"):
            return replace(cause, reproduce=f"cd {shlex.quote(folder)} && {command}")
    return cause
