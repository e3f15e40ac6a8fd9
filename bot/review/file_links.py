"""Links the causes' locations to the repository's files."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import quote

from bot.ci.subject import Subject
from bot.diagnosis.result import Location
from bot.github.errors import Denied
from bot.github.models import ChangedFile
from bot.github.repo import Repo
from bot.report.model import FileLink
from bot.report.paths import find_files, likely_files
from bot.review.context import Context
from bot.verdicts.job import FailedJob

_MOST_PATHS = 100
_MOST_LOOKUPS = 20


async def find_links(
    context: Context, repo: Repo, subject: Subject, changes: Iterable[ChangedFile], jobs: Sequence[FailedJob]
) -> dict[Location, FileLink]:
    """A `pull_request` run's line numbers are those of the merge that it checked out."""
    repository, sha = subject.repository, subject.sha
    locations: dict[Location, str] = {}
    for job in jobs:
        for cause in job.diagnosis.causes:
            for location in filter(None, [cause.location, *(each.location for each in cause.locations)]):
                locations.setdefault(location, job.reading.checked_out or sha)
    changed = {change.filename for change in changes if change.status != "removed"}
    remembered = context.caches(repo).files
    paths = list(dict.fromkeys(location.path for location in locations))[:_MOST_PATHS]
    files = {path: remembered[key] for path in paths if (key := (repository.id, sha, path)) in remembered}
    if unknown := [path for path in paths if path not in files]:
        files |= await _find(repo, sha, unknown, changed)
        remembered.update({(repository.id, sha, path): files.get(path) for path in unknown})

    def source(file: str, line: int | None, sha: str) -> FileLink:
        url = f"{repository.html_url}/blob/{sha}/{quote(file)}" + (f"#L{line}" if line else "")
        return FileLink(Location(file, line), url, changed=file in changed)

    return {
        location: source(file, location.line, commit)
        for location, commit in locations.items()
        if (file := files.get(location.path))
    }


async def _find(repo: Repo, sha: str, paths: list[str], changed: set[str]) -> dict[str, str | None]:
    """Where the list of all files cannot be had, as in a very large repository, a few are asked for one by one."""
    name = repo.full_name.partition("/")[2]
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

    return {path: await first_of(likely_files(path, repository=name)) for path in paths}
