"""Links the causes' locations to the repository's files."""

from collections.abc import Collection, Iterable
from urllib.parse import quote

from bot.diagnosis.result import Location
from bot.github.models import ChangedFile, PullRequest
from bot.github.repo import Repo
from bot.report.model import Source
from bot.report.paths import find_files
from bot.review.workshop import Workshop

_MOST_PATHS = 100


async def find_sources(
    workshop: Workshop, repo: Repo, pull: PullRequest, changes: Iterable[ChangedFile], locations: Collection[Location]
) -> dict[Location, Source]:
    repository, sha = pull.base.repo, pull.head.sha
    changed = {change.filename for change in changes if change.status != "removed"}
    remembered = workshop.memory(repo).files
    paths = list(dict.fromkeys(location.path for location in locations))[:_MOST_PATHS]
    files = {path: remembered[key] for path in paths if (key := (repository.id, sha, path)) in remembered}
    if unknown := [path for path in paths if path not in files]:
        tree = await repo.tree(sha)
        name = repository.full_name.partition("/")[2]
        files |= find_files(unknown, tree.paths | changed, repository=name, complete=not tree.truncated)
        remembered.update({(repository.id, sha, path): files[path] for path in unknown})

    def source(file: str, line: int | None) -> Source:
        url = f"{repository.html_url}/blob/{sha}/{quote(file)}" + (f"#L{line}" if line else "")
        return Source(Location(file, line), url, changed=file in changed)

    return {location: source(file, location.line) for location in locations if (file := files.get(location.path))}
