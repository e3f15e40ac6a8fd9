"""Which job or workflow a posted link names."""

import re
from typing import NamedTuple

_SLUG = r"(?P<slug>(?:gh|github|circleci)/\w[\w.-]*/\.?\w[\w.-]*)"
_WORKFLOW = r"(?P<workflow>[\w-]+)"
_PAGES = [
    re.compile(page, re.ASCII)
    for page in (
        rf"/(?:jobs/)?{_SLUG}/(?P<job>[0-9]+)/?",
        rf"/pipelines/{_SLUG}/[0-9]+/workflows/[\w-]+/jobs/(?P<job>[0-9]+)(?:/.*)?",
        rf"/pipelines/{_SLUG}/[0-9]+/workflows/{_WORKFLOW}/?",
        rf"/workflow(?:-run)?/{_WORKFLOW}(?:/?|/job/.+)",
    )
]
_JOB_ID = re.compile(r"/workflow(?:-run)?/[\w-]+/job/([\w-]+)", re.ASCII)


class Build(NamedTuple):
    """One job, or a workflow of them."""

    repository: str
    slug: str | None
    """None for a workflow whose link does not say. Its jobs will."""
    job: int | None = None
    workflow: str | None = None

    @property
    def path(self) -> str:
        return f"api/v1.1/project/{self.slug}/{self.job}"

    def with_job(self, number: int | None, slug: str | None) -> "Build":
        return Build(self.repository, _short(slug or self.slug or f"gh/{self.repository}"), number)


def build_named_by(path: str, repository: str) -> Build | None:
    if (page := next(filter(None, (each.fullmatch(path) for each in _PAGES)), None)) is None:
        return None
    ids = page.groupdict()
    slug = _short(ids["slug"]) if "slug" in ids else None
    return Build(repository, slug, int(ids["job"]) if "job" in ids else None, ids.get("workflow"))


def job_id_in(url: str | None) -> str | None:
    """The job's UUID in a link of CircleCI's GitHub App. Only its workflow's list of jobs gives its number."""
    found = _JOB_ID.search(url or "")
    return found[1] if found else None


def _short(slug: str) -> str:
    return re.sub("^github/", "gh/", slug)
