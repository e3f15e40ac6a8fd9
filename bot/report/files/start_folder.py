"""Starts a job's command in the right folder. A log hides a step's `working-directory`, but the list of files tells."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from bot.diagnosis.describe.job_commands import unnamed_part
from bot.diagnosis.result import Cause
from bot.rules.terms import CONFIGURED_ROOT, ENTERS_FOLDERS, NEEDS_FILE, PROJECT_FRAME
from bot.verdicts.model import Judgement

_CONFIGS = [f"{tool}.config.{ending}" for tool in ("vitest", "vite") for ending in ("ts", "mts", "js", "mjs")]


def files_needed_by(cause: Cause) -> list[str]:
    """Those that show where its command can start, such as `package.json`."""
    command = cause.reproduce or ""
    if found := CONFIGURED_ROOT.search(command):
        return [*_CONFIGS, *(f"{found['folder']}/{name}" for name in _CONFIGS)]
    found = NEEDS_FILE.search(command)
    return [found.lastgroup.replace("_", ".")] if found and found.lastgroup else []


def with_start_folders(judgement: Judgement, files: Mapping[str, str | None]) -> Judgement:
    findings = (replace(each, cause=started_in_its_folder(each.cause, files)) for each in judgement.findings)
    return replace(judgement, findings=tuple(findings))


def started_in_its_folder(cause: Cause, files: Mapping[str, str | None]) -> Cause:
    """`files` has the repository's file for the cause's path, and for those that its command needs."""
    command, paths = cause.reproduce, files_needed_by(cause)
    if not (command and cause.reproduce_is_quoted and cause.location):
        return cause
    if found := CONFIGURED_ROOT.search(command):
        configs = {path for path in paths if files.get(path) == path}
        return replace(cause, reproduce=found["command"]) if configs and configs <= set(_CONFIGS) else cause
    if command.startswith(("cd ", "(cd ")):
        return cause
    is_from_elsewhere = any(PROJECT_FRAME.search(line.text) for line in cause.excerpt)
    if not is_from_elsewhere and not any(map(ENTERS_FOLDERS.search, command.split(" && "))):
        paths.append(cause.location.path)  # The tool printed it from where it was started.
    for path in paths:
        folder = (files.get(path) or "").removesuffix(path).rstrip("/")
        is_inside = (files.get(cause.location.path) or "").startswith(f"{folder}/")
        if is_inside and unnamed_part(folder, command) == folder and not folder.startswith("-"):
            return replace(cause, reproduce=f"cd {shlex.quote(folder)} && {command}")
    return cause
