"""Every question that whyred asks of a repository, and everything that it does there."""

import base64
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import BinaryIO, Protocol

from yarl import URL

from bot.github.api import PAGE_SIZE, Api, Query, parse
from bot.github.download import Download, Progress, Source, download
from bot.github.errors import Denied, LogUnavailable, MissingPermission, NotFound, Overloaded, UnreadableFile
from bot.github.models import (
    Annotation,
    Bot,
    ChangedFile,
    CheckRun,
    CheckSuite,
    Comment,
    Commit,
    Issue,
    Items,
    Job,
    Model,
    PullRequest,
    Repository,
    Run,
    Status,
    Text,
    Tree,
    own_numbers,
)

MOST_COMPARED_FILES = 300

_R = "/repos/{owner}/{repo}"
_CONTENTS = _R + "/contents{/path*}"
_MAX_SCANNED_PULLS = 1000
_SMALLER_PAGES = (50, 25)


class _Content(Model):
    type: str
    encoding: Text = ""
    content: Text = ""


class _TreeEntry(Model):
    path: str
    type: str


class _Tree(Model):
    tree: list[_TreeEntry]
    truncated: bool = False


class CommitComparison(Model):
    merge_base_commit: Commit
    files: Items[ChangedFile] = ()


class _Sha(Model):
    sha: str


class _Signature(Model):
    date: datetime


class _GitCommit(Model):
    parents: list[_Sha]
    tree: _Sha
    committer: _Signature


class _Access(Model):
    permission: str


def created_until(time: datetime) -> str:
    """The `created` filter of a list of runs."""
    return f"<={time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


class Caller(Protocol):
    """An installation, or the holder of a token."""

    @property
    def api(self) -> Api: ...

    @property
    def installation_id(self) -> int | None: ...

    def repo(self, full_name: str) -> "Repo": ...

    async def bot(self) -> Bot | None: ...

    async def may(self, permission: str, level: str) -> bool: ...


class Repo:
    def __init__(self, client: Caller, full_name: str) -> None:
        self.client = client
        self.full_name = full_name
        owner, _, name = full_name.partition("/")
        self._api = replace(client.api, names={"owner": owner, "repo": name})

    def now(self) -> datetime:
        """The time at which this shows the repository. Evidence goes by no other clock, so that it can be replayed."""
        return datetime.now(UTC)

    async def details(self) -> Repository:
        return await self._api.one(Repository, _R)

    # Pull requests

    async def pull(self, number: int) -> PullRequest:
        return await self._api.one(PullRequest, _R + "/pulls/{number}", number=number)

    async def pull_files(self, number: int) -> list[ChangedFile]:
        return await self._api.every(ChangedFile, _R + "/pulls/{number}/files", number=number)

    async def open_pulls(self, *, updated_since: datetime | None = None) -> list[PullRequest]:
        """Most recently updated first."""
        found: list[PullRequest] = []
        async for page in self._pages_of_open_pulls():
            recent = [pull for pull in page if updated_since is None or pull.updated_at >= updated_since]
            found += recent
            if len(recent) < len(page):
                break
        return found

    async def pulls_for_commit(
        self, sha: str, *, numbers: Iterable[int] = (), head: str | None = None, run_id: int | None = None
    ) -> list[PullRequest]:
        """The open pull requests whose head is this commit. The keywords are an event's hints, which save a search."""
        if run_id is not None and head is None:
            with suppress(NotFound):
                run = await self.run(run_id)
                numbers, head = own_numbers(run.pull_requests, run.repository), run.head
        # Links leave out forks' pull requests, so only a branch's name can stand in for the search.
        if head is None:
            candidates = await self._search_pulls(sha)
        else:
            candidates = await self.open_pulls_from(head)
        by_number = {pull.number: pull for pull in candidates}
        for number in set(numbers) - set(by_number):
            with suppress(NotFound):
                by_number[number] = await self.pull(number)
        return [
            pull
            for _, pull in sorted(by_number.items())
            if pull.is_open and sha in (pull.head.sha, pull.merge_commit_sha)
        ]

    async def open_pulls_from(self, head: str) -> list[PullRequest]:
        """`head` is `owner:branch`."""
        return await self._api.every(PullRequest, _R + "/pulls", query={"state": "open", "head": head})

    async def pulls_from(self, head: str | None) -> list[PullRequest]:
        """A page of them, open or closed. A deleted fork has no `head`, and gets the most recently updated of all."""
        query = {"state": "all", "sort": "updated", "direction": "desc", **({"head": head} if head else {})}
        return await anext(self._api.pages(PullRequest, _R + "/pulls", query=query))

    async def merged_pull(self, sha: str) -> PullRequest | None:
        """The one that brought this commit to its branch."""
        pulls = await self._pulls_containing(sha)
        return next((pull for pull in pulls if pull.merged_at and pull.merge_commit_sha == sha), None)

    async def _search_pulls(self, sha: str) -> list[PullRequest]:
        """GitHub cannot look up a fork's pull request by its commit, but one that was pushed to is near the top."""
        found: list[PullRequest] = []
        scanned = 0
        async for page in self._pages_of_open_pulls():
            found += [pull for pull in page if sha in (pull.head.sha, pull.merge_commit_sha)]
            scanned += len(page)
            if scanned == len(page) == PAGE_SIZE:
                found += await self._pulls_containing(sha)
            if found or scanned >= _MAX_SCANNED_PULLS:
                break
        return found

    async def _pulls_containing(self, sha: str) -> list[PullRequest]:
        try:
            pulls = await self._api.every(PullRequest, _R + "/commits/{sha}/pulls", sha=sha)
        except Denied:  # The commit is only in a fork.
            return []
        return [pull for pull in pulls if pull.base.repo.full_name.lower() == self.full_name.lower()]

    def _pages_of_open_pulls(self) -> AsyncIterator[list[PullRequest]]:
        query = {"state": "open", "sort": "updated", "direction": "desc"}
        return self._api.pages(PullRequest, _R + "/pulls", query=query)

    # Actions

    async def runs(self, sha: str) -> list[Run]:
        """Like every filtered list of runs, it may lack some. See `bot.github.runs`."""
        try:
            return await self._api.every(Run, _R + "/actions/runs", key="workflow_runs", query={"head_sha": sha})
        except NotFound:  # An Enterprise server need not have Actions.
            return []

    async def run(self, run_id: int) -> Run:
        return await self._api.one(Run, _R + "/actions/runs/{id}", id=run_id)

    async def branch_runs(self, branch: str, *, workflow_id: int, created_before: datetime | None = None) -> list[Run]:
        """A page of a branch's own runs, finished or not, newest first."""
        query = {"branch": branch, "exclude_pull_requests": "true"}
        if created_before:
            query["created"] = created_until(created_before)
        runs = await self._page_of_runs(workflow_id, query)
        own = [run for run in runs if run.is_on(branch)]
        return sorted(own, key=lambda run: (run.created_at, run.id), reverse=True)

    async def recent_runs(self, workflow_id: int | None = None, *, page: int = 1) -> list[Run]:
        """A page of one workflow's or of all, newest first. It has no filter, and so lacks none."""
        return await self._page_of_runs(workflow_id, {"page": page})

    async def runs_from(self, branch: str, *, workflow_id: int) -> list[Run]:
        """A page of those whose head is a branch of this name, whatever their event."""
        return await self._page_of_runs(workflow_id, {"branch": branch})

    async def runs_of_event(self, event: str) -> list[Run]:
        """A page of them, newest first."""
        return await self._page_of_runs(None, {"event": event})

    async def _page_of_runs(self, workflow_id: int | None, query: Query) -> list[Run]:
        route = _R + ("/actions/workflows/{id}/runs" if workflow_id else "/actions/runs")
        try:
            return await anext(self._api.pages(Run, route, key="workflow_runs", query=query, id=workflow_id))
        except NotFound:
            return []

    async def attempt(self, run_id: int, number: int) -> Run:
        """The run as it stood in that attempt."""
        return await self._api.one(Run, _R + "/actions/runs/{id}/attempts/{number}", id=run_id, number=number)

    async def attempt_jobs(self, run_id: int, number: int) -> list[Job]:
        return await self._jobs(_R + "/actions/runs/{id}/attempts/{number}/jobs", {}, id=run_id, number=number)

    async def jobs(self, run_id: int) -> list[Job]:
        """Of the latest attempt."""
        return await self._jobs(_R + "/actions/runs/{id}/jobs", {}, id=run_id)

    async def all_jobs(self, run_id: int) -> list[Job]:
        """Of every attempt."""
        return await self._jobs(_R + "/actions/runs/{id}/jobs", {"filter": "all"}, id=run_id)

    async def _jobs(self, route: str, query: Query, **names: int | None) -> list[Job]:
        """A big run's list can fail every time in full pages, and work in smaller ones."""
        for smaller in _SMALLER_PAGES:
            try:
                return await self._api.every(Job, route, key="jobs", query=query, **names)
            except Overloaded as error:
                if error.after:
                    raise
                query = {**query, "per_page": smaller}
        return await self._api.every(Job, route, key="jobs", query=query, **names)

    async def download_log(
        self, job_id: int, file: BinaryIO, *, limit: int, progress: Progress | None = None
    ) -> Download:
        """Write the log, or its last `limit` bytes, to an empty file."""
        request = replace(self._api.request("GET", _R + "/actions/jobs/{id}/logs", id=job_id), wants_redirect=True)

        async def locate() -> URL:
            reply = await self._api.attempt(request)
            if reply.status in {404, 410}:
                raise LogUnavailable.from_status(reply.status)
            if reply.status >= 400 or "location" not in reply.headers:
                raise reply.error(str(request))
            return URL(reply.headers["location"], encoded=True)  # Re-encoding would break the signature.

        source = Source("GitHub's log storage", locate)
        return await download(self._api.transport.site, source, file, limit=limit, progress=progress)

    async def rerun_failed_jobs(self, run_id: int) -> None:
        await self._api.call("POST", _R + "/actions/runs/{id}/rerun-failed-jobs", id=run_id)

    async def rerun_job(self, job_id: int) -> None:
        await self._api.call("POST", _R + "/actions/jobs/{id}/rerun", id=job_id)

    # Checks and statuses

    async def check_suites(self, sha: str) -> list[CheckSuite] | None:
        """None for a fine-grained token. An App or a workflow can be given the permission, and so is told to get it."""
        try:
            return await self._api.every(CheckSuite, _R + "/commits/{sha}/check-suites", key="check_suites", sha=sha)
        except MissingPermission:
            if await self.client.bot():
                raise
            return None

    async def suite_check_runs(self, suite_id: int) -> list[CheckRun]:
        return await self._api.every(CheckRun, _R + "/check-suites/{id}/check-runs", key="check_runs", id=suite_id)

    async def annotations(self, check_run_id: int) -> list[Annotation]:
        return await self._api.every(Annotation, _R + "/check-runs/{id}/annotations", id=check_run_id)

    async def statuses(self, sha: str) -> list[Status]:
        """The newest of each context."""
        return await self._api.every(Status, _R + "/commits/{sha}/status", key="statuses", sha=sha)

    # Commits

    async def merge_base(self, base: str, head: str) -> Commit:
        return (await self._compare(base, head)).merge_base_commit

    async def tip(self, branch: str) -> str | None:
        """None if the branch is gone."""
        try:
            return (await self.merge_base(branch, branch)).sha
        except NotFound:
            return None

    async def files_changed(self, base: str, head: str) -> list[str]:
        """The first 300."""
        return [each.filename for each in (await self._compare(base, head)).files]

    async def files_added_to(self, head: str, merge: str) -> Sequence[ChangedFile] | None:
        """What a merge changes in one of its parents, up to `MOST_COMPARED_FILES`. None if `head` is not in it."""
        compared = await self._compare(head, merge)
        return compared.files if compared.merge_base_commit.sha == head else None

    async def _compare(self, base: str, head: str) -> CommitComparison:
        return await self._api.one(
            CommitComparison, _R + "/compare/{span}", query={"per_page": 1}, span=f"{base}...{head}"
        )

    async def have_same_files(self, *shas: str) -> bool:
        return len({(await self._git_commit(sha)).tree.sha for sha in shas}) == 1

    async def parent(self, sha: str) -> str | None:
        """The first, which for a merge is the branch as it was."""
        commit = await self._git_commit(sha)
        return commit.parents[0].sha if commit.parents else None

    async def committed_at(self, sha: str) -> datetime:
        return (await self._git_commit(sha)).committer.date

    async def _git_commit(self, sha: str) -> _GitCommit:
        return await self._api.one(_GitCommit, _R + "/git/commits/{sha}", sha=sha)

    # Files

    async def file(self, path: str, *, ref: str | None = None) -> bytes | None:
        """From the default branch, unless `ref` is given. None only if GitHub says that there is no such file."""
        query = {"ref": ref} if ref else None
        try:
            reply = await self._api.call("GET", _CONTENTS, query=query, path=path.split("/"))
        except NotFound:
            return None
        data, _ = reply.decode()
        if isinstance(data, list) or (content := parse(_Content, data)).type != "file":
            raise UnreadableFile(f"{path} is not a file")
        if content.encoding != "base64":
            raise UnreadableFile(f"{path} is larger than 1 MB")
        return base64.b64decode(content.content)

    async def has_file(self, path: str, *, ref: str) -> bool:
        try:
            reply = await self._api.call("GET", _CONTENTS, query={"ref": ref}, path=path.split("/"))
        except NotFound:
            return False
        return not isinstance(reply.decode()[0], list)

    async def tree(self, sha: str) -> Tree:
        tree = await self._api.one(_Tree, _R + "/git/trees/{sha}", query={"recursive": 1}, sha=sha)
        return Tree(paths=frozenset(each.path for each in tree.tree if each.type == "blob"), truncated=tree.truncated)

    # People and their words

    async def issue(self, number: int) -> Issue:
        return await self._api.one(Issue, _R + "/issues/{number}", number=number)

    async def can_write(self, login: str) -> bool:
        try:
            access = await self._api.one(_Access, _R + "/collaborators/{login}/permission", login=login)
        except Denied:
            return False
        return access.permission in {"write", "admin"}

    async def comments(self, number: int) -> list[Comment]:
        """Oldest first."""
        return await self._api.every(Comment, _R + "/issues/{number}/comments", number=number)

    async def create_comment(self, number: int, body: str) -> Comment:
        """After `RetryLater` the comment may exist all the same: list before trying again."""
        route = _R + "/issues/{number}/comments"
        return await self._api.one(Comment, route, method="POST", body={"body": body}, number=number)

    async def edit_comment(self, comment_id: int, body: str) -> Comment:
        route = _R + "/issues/comments/{id}"
        return await self._api.one(Comment, route, method="PATCH", body={"body": body}, id=comment_id)

    async def delete_comment(self, comment_id: int) -> None:
        with suppress(NotFound):
            await self._api.call("DELETE", _R + "/issues/comments/{id}", id=comment_id)

    async def react(self, comment_id: int, content: str) -> bool:
        """False if we had already reacted so."""
        route = _R + "/issues/comments/{id}/reactions"
        return (await self._api.call("POST", route, body={"content": content}, id=comment_id)).status == 201
