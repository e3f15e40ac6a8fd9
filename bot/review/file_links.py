"""Links the causes' locations to the repository's files."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import quote

from bot.ci.subject import Subject
from bot.diagnosis.result import Location
from bot.github.errors import Denied
from bot.github.repo import Repo
from bot.report.files.paths import find_files, installed_module, likely_files
from bot.report.model import FileLink
from bot.review.context import Context
from bot.verdicts.change import Change
from bot.verdicts.job import FailedJob

_MOST_PATHS = 300
_MOST_LOOKUPS = 20


async def find_links(
    context: Context, repo: Repo, subject: Subject, change: Change, jobs: Sequence[FailedJob]
) -> dict[Location, FileLink]:
    """A `pull_request` run's line numbers are those of the merge that it checked out."""
    locations: dict[Location, str] = {}
    for job in jobs:
        for cause in job.diagnosis.causes:
            for location in cause.locations_shown:
                locations.setdefault(location, job.reading.checked_out or subject.sha)
    files = await repository_files(context, repo, subject, change, [each.glob or each.path for each in locations])

    def source(file: str, line: int | None, sha: str) -> FileLink:
        url = f"{subject.repository.html_url}/blob/{sha}/{quote(file)}" + (f"#L{line}" if line else "")
        return FileLink(Location(file, line), url, changed=file in change.files)

    return {
        location: source(file, location.line, commit)
        for location, commit in locations.items()
        if (file := files.get(location.glob or location.path))
    }


async def repository_files(
    context: Context, repo: Repo, subject: Subject, change: Change, logged: Iterable[str]
) -> dict[str, str | None]:
    """The file for each path in a log."""
    commit, remembered = (subject.repository.id, subject.sha), context.caches(repo).files
    paths = list(dict.fromkeys(logged))[:_MOST_PATHS]
    files = {path: remembered[key] for path in paths if (key := (*commit, path)) in remembered}
    if unknown := [path for path in paths if path not in files]:
        files |= await _find(repo, subject.sha, unknown, change.present_files)
        remembered.update({(*commit, path): files.get(path) for path in unknown})
    return files


async def _find(repo: Repo, sha: str, paths: list[str], changed: set[str]) -> dict[str, str | None]:
    """Where the list of all files cannot be had, as in a very large repository, a few are asked for one by one."""
    name = repo.full_name.partition("/")[2]
    if changed.issuperset(paths):
        return {path: path for path in paths}
    exists = dict.fromkeys(changed, True)
    with suppress(Denied):
        tree = await repo.tree(sha)
        if not tree.truncated:
            return find_files(paths, tree.paths | changed, repository=name)
        exists |= dict.fromkeys(tree.paths, True)

    lookups = iter(range(_MOST_LOOKUPS))

    async def first_of(files: list[str]) -> str | None:
        for file in files:
            if file not in exists and next(lookups, None) is not None:
                with suppress(Denied):
                    exists[file] = await repo.has_file(file, ref=sha)
            if exists.get(file):
                return file
        return None

    installed = find_files(list(filter(installed_module, paths)), exists, repository=name)
    return {path: await first_of(likely_files(path, repository=name)) or installed.get(path) for path in paths}
