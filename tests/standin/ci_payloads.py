"""Runs, jobs, checks and statuses, as GitHub's JSON has them."""

from tests.standin.payloads import api_url, app, each, identity, linked_pull, repository, stamp, times, user

_PERSON = {"name": "Alice", "email": "alice@example.com"}


def _progress(conclusion):
    return {"status": "completed" if conclusion else "in_progress", "conclusion": conclusion}


def _commit(sha, time):
    return {
        "id": sha,
        "tree_id": sha,
        "message": "Change",
        "timestamp": stamp(time),
        **each("author committer", _PERSON),
    }


def _linked_pulls(repo, sha):
    return [linked_pull(pull) for pull in repo.linked_pulls(sha)]


def workflow(started):
    return {
        **identity(
            started.workflow_id, f"{api_url(started.repo)}/actions/workflows/{started.workflow_id}", "badge html"
        ),
        **times(started.repo.created_at),
        "name": started.name,
        "path": f".github/workflows/{started.name.lower().replace(' ', '-')}.yml",
        "state": "active",
    }


def run(started):
    repo = started.repo
    links = "artifacts cancel check_suite jobs logs previous_attempt rerun workflow"
    return {
        **identity(started.id, f"{api_url(repo)}/actions/runs/{started.id}", links),
        **times(started.created_at, started.updated_at),
        **_progress(started.conclusion),
        **each("actor triggering_actor", user(repo.github, "alice")),
        "name": started.name,
        "display_title": started.name,
        "path": workflow(started)["path"],
        "workflow_id": started.workflow_id,
        "event": started.event,
        "run_number": started.number,
        "run_attempt": started.attempt,
        "run_started_at": stamp(started.started_at),
        "check_suite_id": started.suite.id,
        "check_suite_node_id": f"N_{started.suite.id}",
        "html_url": started.html_url,
        "head_sha": started.sha,
        "head_branch": started.branch,
        "head_commit": _commit(started.sha, started.created_at),
        "head_repository": repository(started.source),
        "repository": repository(repo),
        "pull_requests": _linked_pulls(repo, started.sha),
    }


def _check(check, url):
    return {
        **identity(check.id, url),
        **_progress(check.conclusion),
        "name": check.name,
        "head_sha": check.suite.sha,
        "html_url": check.html_url,
        "started_at": stamp(check.started_at),
        "completed_at": stamp(check.completed_at),
    }


def job(started):
    api = api_url(started.repo)
    steps = [
        {"name": name, "number": number, **_progress(conclusion)}
        | dict(zip(("started_at", "completed_at"), map(stamp, started.step_times.get(name, (None, None))), strict=True))
        for number, (name, conclusion) in enumerate(started.steps, 1)
    ]
    return {
        **_check(started, f"{api}/actions/jobs/{started.id}"),
        **each("runner_id runner_group_id", 1),
        **each("runner_name runner_group_name", "GitHub Actions"),
        "run_id": started.run.id,
        "run_url": f"{api}/actions/runs/{started.run.id}",
        "run_attempt": started.attempt,
        "workflow_name": started.run.name,
        "head_branch": started.run.branch,
        "check_run_url": f"{api}/check-runs/{started.id}",
        "created_at": stamp(started.started_at),
        "labels": ["ubuntu-latest"],
        "steps": steps,
    }


def check_run(check):
    repo = check.repo
    url = f"{api_url(repo)}/check-runs/{check.id}"
    output = {"title": check.title, "summary": check.summary, "text": check.text}
    return {
        **_check(check, url),
        "external_id": str(check.id),
        "details_url": check.details_url or check.html_url,
        "check_suite": {"id": check.suite.id},
        "app": app(repo.github, check.suite.app),
        "output": output | {"annotations_count": len(check.annotations), "annotations_url": f"{url}/annotations"},
        "pull_requests": _linked_pulls(repo, check.suite.sha),
    }


def check_suite(suite):
    repo = suite.repo
    pulls = _linked_pulls(repo, suite.sha)
    return {
        **identity(suite.id, f"{api_url(repo)}/check-suites/{suite.id}", "check_runs"),
        **times(suite.created_at),
        **_progress(suite.conclusion),
        "head_sha": suite.sha,
        "head_branch": pulls[0]["head"]["ref"] if pulls else None,
        "head_commit": _commit(suite.sha, suite.created_at),
        "before": None,
        "after": suite.sha,
        "app": app(repo.github, suite.app),
        "repository": repository(repo),
        "latest_check_runs_count": len(suite.latest),
        "pull_requests": pulls,
    }


def annotation(check, given):
    fields = {"message": given} if isinstance(given, str) else given
    return {
        **each("start_line end_line", fields.get("start_line", 1)),
        **each("start_column end_column title raw_details", None),
        "path": ".github",
        "blob_href": f"{check.repo.html_url}/blob/{check.suite.sha}/.github",
        "annotation_level": "failure",
        **fields,
    }


def status(posted):
    return {
        **identity(posted.id, f"{api_url(posted.repo)}/statuses/{posted.sha}", "avatar"),
        **times(posted.created_at),
        "context": posted.context,
        "state": posted.state,
        "description": posted.description or None,
        "target_url": posted.target_url,
    }


def status_event(posted):
    url = f"{api_url(posted.repo)}/commits/{posted.sha}"
    details = {
        **each("author committer", _PERSON | {"date": stamp(posted.created_at)}),
        "message": "Change",
        "tree": {"sha": posted.sha, "url": url},
        "url": url,
        "comment_count": 0,
        "verification": {"verified": False, "reason": "unsigned", **each("signature payload verified_at", None)},
    }
    commit = {"sha": posted.sha, "node_id": "C", "commit": details, "author": None, "committer": None, "parents": []}
    commit |= each("url html_url comments_url", url)
    return status(posted) | {"sha": posted.sha, "name": posted.repo.full_name, "commit": commit, "branches": []}


def delivery(attempt):
    payload = attempt.event.payload
    return {
        "id": attempt.id,
        "guid": attempt.event.guid,
        "delivered_at": stamp(attempt.delivered_at),
        "redelivery": attempt.redelivery,
        "duration": 0.1,
        "status": attempt.status,
        "status_code": attempt.status_code,
        "event": attempt.event.name,
        "action": payload.get("action"),
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
    }
