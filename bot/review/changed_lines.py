"""Sets a pull request's failures beside its diff."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import quote

import structlog

from bot.ci.checks import FailedCheck
from bot.ci.subject import Subject
from bot.diagnosis.result import Location
from bot.github.errors import Denied, UnreadableFile
from bot.github.models import ChangedFile
from bot.github.repo import MOST_COMPARED_FILES, Repo
from bot.pool.child import PoolError
from bot.report.entries import gather
from bot.report.files.frames import FrameResolver, places_to_find
from bot.report.model import Report
from bot.review.context import BestEffort, Context
from bot.review.file_links import repository_files
from bot.review.logs import LogReader
from bot.verdicts.change import Change
from bot.verdicts.diff import FileDiff, Renumbering
from bot.verdicts.suspects import Suspect, find_suspects

log = structlog.get_logger()

_MOST_CAUSES = 50
_MOST_MERGES = 2  # Each workflow may have checked out another.
_MOST_FILES_FETCHED = 2


def diff_of(file: ChangedFile) -> FileDiff:
    patches: tuple[str, ...] | None = None
    if file.patch is not None:
        patches = (file.patch,)
    elif file.status == "renamed" and file.changes == 0:
        patches = ()
    renamed_from = file.previous_filename if file.status == "renamed" else None
    return FileDiff(file.filename, patches, renamed_from, is_removed=file.status == "removed")


async def with_resolved_frames(
    context: Context, repo: Repo, subject: Subject, change: Change, failures: Sequence[FailedCheck], attempt: BestEffort
) -> list[FailedCheck]:
    """The failures with their frames as the diff has them. A line that cannot be found in the head is left out."""
    places = {job: places_to_find(job.diagnosis, change) for job, _ in failures}
    # The causes' own places are asked for now, so that the list of files is fetched once.
    shown = (cause.location for job in places for cause in job.diagnosis.causes if cause.location)
    paths = [location.glob or location.path for location in shown]
    paths += (place.path for each in places.values() for place in each)
    files = await attempt("the list of files", repository_files(context, repo, subject, change, paths)) or {}
    head = subject.pull.head.sha if subject.pull else subject.sha
    wanted: dict[str, dict[str, None]] = {}
    for job, own in places.items():
        changed = [file for each in own if each.line and (file := files.get(each.path) or each.path) in change.files]
        if changed and (tested := job.reading.checked_out or subject.sha) != head:
            wanted.setdefault(tested, {}).update(dict.fromkeys(changed))
    numberings: dict[str, dict[str, Renumbering]] = {head: {}}
    for tested in list(wanted)[:_MOST_MERGES]:
        found = _numberings(context, repo, head, tested, wanted[tested])
        numberings[tested] = await attempt("the test merge's lines", found) or {}

    def in_head(tested: str, location: Location) -> Location:
        if tested == head or location.line is None:
            return location
        moved = numberings.get(tested, {}).get(location.path)
        return Location(location.path, moved.number(location.line) if moved else None)

    result = []
    for job, check in failures:
        diagnosis = FrameResolver(files, partial(in_head, job.reading.checked_out or subject.sha)).diagnosis(
            job.diagnosis
        )
        result.append(FailedCheck(replace(job, reading=replace(job.reading, diagnosis=diagnosis)), check))
    return result


async def suspects_in(report: Report, change: Change, reader: LogReader, subject: Subject) -> dict[str, list[Suspect]]:
    """They are found in a child process, since patches can be large and the repository's patterns slow."""
    causes = [entry.cause for entry in gather(report.findings) if not entry.verdict.kind.excuses][:_MOST_CAUSES]
    if not (causes and subject.pull):
        return {}
    pool = reader.context.pool.for_repository(subject.repository.id, reader.repo.client.installation_id)
    try:
        found = await pool.run(find_suspects, causes, list(change.diffs.values()), reader.policy)
    except PoolError as error:
        log.warning("going on without", what="the changed lines", reason=str(error))
        return {}
    head = f"{subject.repository.html_url}/blob/{subject.pull.head.sha}"

    def linked(suspect: Suspect) -> Suspect:
        url = f"{head}/{quote(suspect.path)}#L{suspect.first_line}"
        url += f"-L{suspect.last_line}" if suspect.last_line > suspect.first_line else ""
        return suspect._replace(url=url) if suspect.path in change.present_files else suspect

    return {fingerprint: list(map(linked, suspects)) for fingerprint, suspects in found.items()}


async def _numberings(
    context: Context, repo: Repo, head: str, merge: str, paths: Collection[str]
) -> dict[str, Renumbering]:
    """From the merge to the head, for those of the files where that can be told."""
    known = context.caches(repo).numberings
    if unknown := [path for path in paths if (head, merge, path) not in known]:
        compared = await repo.files_added_to(head, merge)
        diffs = {file.filename: diff_of(file) for file in compared or ()}
        is_whole = compared is not None and len(compared) < MOST_COMPARED_FILES
        for index, path in enumerate(unknown):
            moved = None
            if path in diffs:
                moved = Renumbering(diffs[path].hunks, backwards=True) if diffs[path].patches is not None else None
            elif is_whole or (index < _MOST_FILES_FETCHED and await _is_the_same(repo, path, head, merge)):
                moved = Renumbering((), backwards=True)
            known[head, merge, path] = moved
    return {path: moved for path in paths if (moved := known.get((head, merge, path)))}


async def _is_the_same(repo: Repo, path: str, head: str, merge: str) -> bool:
    with suppress(Denied, UnreadableFile):
        ours = await repo.file(path, ref=head)
        return ours is not None and ours == await repo.file(path, ref=merge)
    return False
