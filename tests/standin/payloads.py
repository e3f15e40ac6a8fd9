"""People, repositories, pull requests and comments, as GitHub's JSON has them."""

import base64
import difflib
import zlib

MAX_INLINE_FILE_BYTES = 1 << 20
MAX_PATCH_BYTES = 100_000  # GitHub does not say where its own limit is.

_USER_LINKS = "avatar events followers following gists organizations received_events repos starred subscriptions"
_REPOSITORY_LINKS = """archive assignees blobs branches clone collaborators comments commits compare contents
    contributors deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events
    issues keys labels languages merges milestones mirror notifications pulls releases ssh stargazers statuses
    subscribers subscription svn tags teams trees"""
_REPOSITORY_COUNTS = """forks forks_count network_count open_issues open_issues_count size stargazers_count
    subscribers_count watchers watchers_count"""
_REPOSITORY_FEATURES = "disabled has_discussions has_downloads has_issues has_pages has_projects has_wiki"
_PULL_LINKS = "comments commits diff issue patch review_comment review_comments statuses"


def stamp(time):
    return time and f"{time:%Y-%m-%dT%H:%M:%SZ}"


def identity(number, url, links=""):
    return {"id": number, "node_id": f"N_{number}", "url": url} | {f"{to}_url": f"{url}/{to}" for to in links.split()}


def times(created_at, updated_at=None):
    return {"created_at": stamp(created_at), "updated_at": stamp(updated_at or created_at)}


def each(names, value):
    return dict.fromkeys(names.split(), value)


def api_url(repo):
    return f"{repo.github.api_url}/repos/{repo.full_name}"


def user(github, login):
    return identity(zlib.crc32(login.encode()), f"{github.api_url}/users/{login}", _USER_LINKS) | {
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "html_url": f"{github.web_url}/{login}",
        "gravatar_id": "",
        "site_admin": False,
    }


def app(github, slug=None):
    """Ours, unless another is named."""
    ours = slug is None
    slug = slug or github.app.slug
    return times(github.created_at) | {
        "id": int(github.app_id) if ours else zlib.crc32(slug.encode()),
        "node_id": f"A_{slug}",
        "slug": slug,
        "name": "GitHub Actions" if slug == "github-actions" else slug,
        "owner": user(github, github.app.owner) | {"type": "Organization"},
        "description": None,
        "external_url": github.web_url,
        "html_url": f"{github.web_url}/apps/{slug}",
        "permissions": dict(github.app.permissions) if ours else {},
        "events": list(github.app.events) if ours else [],
    }


def installation(installed):
    github = installed.github
    account = user(github, installed.owner)
    url = f"{github.api_url}/app/installations/{installed.id}"
    # The schema wants an account to be a user and an enterprise at once.
    account |= {"name": installed.owner, "slug": installed.owner, **times(installed.created_at)}
    return {
        **identity(installed.id, url, "access_tokens repositories"),
        **times(installed.created_at),
        "app_id": int(github.app_id),
        "app_slug": github.app.slug,
        "account": account,
        "target_id": account["id"],
        "target_type": "Organization",
        "html_url": f"{github.web_url}/organizations/{installed.owner}/settings/installations/{installed.id}",
        "repository_selection": "selected",
        "permissions": dict(installed.permissions),
        "events": list(github.app.events),
        "single_file_name": None,
        "suspended_at": stamp(installed.suspended_at),
        "suspended_by": installed.suspended_at and account,
    }


def repository_name(repo):
    names = {"name": repo.name, "full_name": repo.full_name}
    return {"id": repo.id, "node_id": f"N_{repo.id}", **names, "private": repo.private}


def repository(repo):
    return {
        **identity(repo.id, api_url(repo), _REPOSITORY_LINKS),
        **repository_name(repo),
        **times(repo.created_at),
        **each(_REPOSITORY_COUNTS, 0),
        **each(_REPOSITORY_FEATURES, False),
        **each("description homepage language license", None),
        "owner": user(repo.github, repo.owner),
        "html_url": repo.html_url,
        "fork": repo.parent is not None,
        "default_branch": repo.default_branch,
        "archived": repo.archived,
        "pushed_at": stamp(repo.created_at),
        "topics": [],
        "visibility": "private" if repo.private else "public",
    }


def label(repo, name):
    return identity(zlib.crc32(name.encode()), f"{api_url(repo)}/labels/1") | {
        "name": name,
        "description": "",
        "color": "ededed",
        "default": False,
        "archived_at": None,
        "archived_by": user(repo.github, repo.owner),  # The schema requires one.
    }


def _thread(thread, url, links):
    return {
        **identity(thread.id, url, links),
        **times(thread.created_at, thread.updated_at),
        **each("active_lock_reason assignee body milestone", None),
        "closed_at": stamp(thread.closed_at),
        "number": thread.number,
        "title": f"Change {thread.number}",
        "html_url": thread.html_url,
        "state": thread.state,
        "locked": thread.locked,
        "user": user(thread.github, thread.author),
        "labels": [label(thread.repo, name) for name in thread.labels],
        "assignees": [],
        "author_association": "CONTRIBUTOR",
        "comments": len(thread.comments),
    }


def issue(thread):
    url = f"{api_url(thread.repo)}/issues/{thread.number}"
    described = _thread(thread, url, "comments events labels repository") | {"reactions": _reaction_counts(url, [])}
    return described | ({"pull_request": {"html_url": thread.html_url}} if thread.kind == "pull" else {})


def pull_request(pull):
    url = f"{api_url(pull.repo)}/pulls/{pull.number}"
    relations = "comments commits html issue review_comment review_comments self statuses"
    return {
        **_thread(pull, url, _PULL_LINKS),
        **each("auto_merge merged_by", None),
        "body": pull.body,
        "mergeable": pull.mergeable,
        "merge_commit_sha": pull.merged_as or pull.merge_sha,
        "merged_at": stamp(pull.updated_at) if pull.merged_as else None,
        **each("additions changed_files commits deletions review_comments", 0),
        **each("maintainer_can_modify merged", False),
        **each("requested_reviewers requested_teams", []),
        "_links": each(relations, {"href": url}),
        "draft": pull.draft,
        "mergeable_state": "unknown",
        "head": _branch(pull.source, pull.branch, pull.sha),
        "base": _branch(pull.repo, pull.base, pull.base_sha),
        "stack": _stack(pull.stacked_on) if pull.stacked_on else None,
    }


def _stack(below):
    return _stack(below.stacked_on) if below.stacked_on else {"base": {"ref": below.base, "sha": below.base_sha}}


def _branch(repo, ref, sha):
    owner = user(repo.github, repo.owner)
    return {"label": f"{repo.owner}:{ref}", "ref": ref, "sha": sha, "repo": repository(repo), "user": owner}


def linked_pull(pull):
    def branch(repo, ref, sha):
        return {"ref": ref, "sha": sha, "repo": {"id": repo.id, "url": api_url(repo), "name": repo.name}}

    return {
        "id": pull.id,
        "number": pull.number,
        "url": f"{api_url(pull.repo)}/pulls/{pull.number}",
        "head": branch(pull.source, pull.branch, pull.sha),
        "base": branch(pull.repo, pull.base, pull.base_sha),
    }


def changed_files(repo, old_sha, new_sha):
    """A file counts as renamed if one that is gone had most of its lines."""
    old, new = repo.trees[old_sha], repo.trees[new_sha]
    gone = {path: _lines(old[path]) for path in sorted(old.keys() - new.keys())}
    files = []
    for path in (path for path in new if old.get(path) != new[path]):
        alike = (each for each in gone if difflib.SequenceMatcher(None, gone[each], _lines(new[path])).ratio() > 0.5)
        if path not in old and (source := next(alike, None)):
            del gone[source]
            files.append(_changed_file(path, "renamed", old[source], new[path]) | {"previous_filename": source})
        else:
            files.append(_changed_file(path, "modified" if path in old else "added", old.get(path, ""), new[path]))
    files += (_changed_file(path, "removed", old[path], "") for path in gone)
    links = each("blob_url contents_url raw_url", f"{repo.html_url}/blob/{new_sha}")
    return [file | links | {"sha": new_sha} for file in sorted(files, key=lambda file: file["filename"])]


def _changed_file(path, status, old, new):
    rows = list(difflib.unified_diff(_lines(old), _lines(new), lineterm=""))[2:]
    patch = "\n".join(rows)
    if "\0" in patch:
        rows = []
    added, removed = (sum(row[0] == sign for row in rows) for sign in "+-")
    file = {"filename": path, "status": status, "additions": added, "deletions": removed, "changes": added + removed}
    return file | {"patch": patch} if rows and len(patch) <= MAX_PATCH_BYTES else file


def _lines(contents):
    return (contents.decode(errors="replace") if isinstance(contents, bytes) else contents).splitlines()


def comment(posted):
    github, thread = posted.github, posted.issue
    url = f"{api_url(thread.repo)}/issues/comments/{posted.id}"
    return {
        **identity(posted.id, url, "issue"),
        **times(posted.created_at, posted.updated_at),
        "body": posted.body,
        "user": user(github, posted.author),
        "html_url": f"{thread.html_url}#issuecomment-{posted.id}",
        "author_association": "NONE",
        "performed_via_github_app": app(github) if posted.author == github.bot_login else None,
        "reactions": _reaction_counts(url, posted.reactions),
    }


REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket")


def _reaction_counts(url, contents):
    counts = {content: contents.count(content) for content in REACTIONS}
    return {"url": f"{url}/reactions", "total_count": len(contents), **counts}


def reaction(posted, content, login):
    number = posted.id * 100 + posted.reactors.index((content, login))
    described = {"content": content, "user": user(posted.github, login), "created_at": stamp(posted.created_at)}
    return {"id": number, "node_id": f"N_{number}", **described}


def file(repo, path, contents):
    data = contents.encode() if isinstance(contents, str) else contents
    inline = len(data) <= MAX_INLINE_FILE_BYTES
    url = f"{api_url(repo)}/contents/{path}"
    return {
        **each("url git_url html_url download_url", url),
        "_links": each("git html self", url),
        "type": "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": f"{zlib.crc32(data):040x}",
        "size": len(data),
        "encoding": "base64" if inline else "none",
        "content": base64.encodebytes(data).decode() if inline else "",
    }
