"""The endpoints of a repository. Parameters are named as in GitHub's description."""

import hashlib
import io
import operator
import re
import zipfile
from types import SimpleNamespace

from aiohttp import web

from tests.standin import ci_payloads, payloads
from tests.standin.api import Refusal, found, route
from tests.standin.checks import overall

R = "/repos/{owner}/{repo}"
_READ_THREADS = "issues=read; pull_requests=read"
_WRITE_THREADS = "issues=write; pull_requests=write"


@route(f"GET {R}", "metadata=read")
def get_repository(call):
    parent = {"parent": payloads.repository(call.repo.parent)} if call.repo.parent else {}
    return payloads.repository(call.repo) | parent


@route(f"GET {R}/collaborators/{{username}}/permission", "metadata=read")
def get_permission(call, username):
    level = call.repo.collaborators.get(username, "none" if call.repo.private else "read")
    return {
        "permission": level,
        "role_name": level,
        "user": payloads.user(call.github, username) | {"role_name": level},
    }


@route(f"GET {R}/contents/{{path}}", "contents=read")
def get_contents(call, path):
    files = _tree(call.repo, call.query.get("ref", call.repo.default_branch))
    if path in files:
        return payloads.file(call.repo, path, files[path])
    if inside := [payloads.file(call.repo, name, "") for name in files if name.startswith(f"{path}/")]:
        return inside
    raise Refusal(404, "Not Found")


@route(f"GET {R}/git/trees/{{tree_sha}}", "contents=read")
def get_tree(call, tree_sha):
    files = _tree(call.repo, tree_sha)
    folders = {path[: slash.start()] for path in files for slash in re.finditer("/", path)}
    paths = sorted(path for path in {*files, *folders} if "recursive" in call.query or "/" not in path)
    entries = [{"path": path, "type": "blob" if path in files else "tree"} for path in paths]
    return {"sha": tree_sha, "tree": entries, "truncated": False}


@route(f"GET {R}/git/commits/{{commit_sha}}", "contents=read")
def get_git_commit(call, commit_sha):
    tree = {"sha": hashlib.sha1(repr(sorted(_tree(call.repo, commit_sha).items())).encode()).hexdigest()}
    parent, made = call.repo.parents[commit_sha], {"date": payloads.stamp(call.repo.commit_times[commit_sha])}
    return {"sha": commit_sha, "parents": [{"sha": parent}] if parent else [], "committer": made, "tree": tree}


@route(f"GET {R}/compare/{{basehead}}", "contents=read")
def compare(call, basehead):
    base, head = (list(call.repo.ancestry(ref)) for ref in basehead.split("..."))
    if head and base and call.repo.merged_heads.get(head[0]) == base[0]:
        head.insert(1, base[0])
    if not (shared := next((sha for sha in head if sha in base), None)):
        raise Refusal(404, "Not Found")
    made = {"committer": {"date": payloads.stamp(call.repo.commit_times[shared])}}
    files = payloads.changed_files(call.repo, shared, head[0])[:300]
    return {"merge_base_commit": {"sha": shared, "commit": made}, "files": files}


def _tree(repo, ref):
    if repo.resolve(ref) not in repo.trees:
        raise Refusal(404, f"No commit found for the ref {ref}")
    return repo.trees[repo.resolve(ref)]


# Pull requests


@route(f"GET {R}/pulls", "pull_requests=read")
def list_pulls(call):
    pulls = [pull for pull in call.repo.pulls if call.query.get("state", "open") in {pull.state, "all"}]
    if ":" in (head := call.query.get("head", "")):  # Without an owner, GitHub silently ignores this filter.
        pulls = [pull for pull in pulls if f"{pull.source.owner}:{pull.branch}" == head]
    order = operator.attrgetter(f"{call.query.get('sort', 'created')}_at", "number")
    return call.page(sorted(pulls, key=order, reverse=call.query.get("direction") != "asc"), payloads.pull_request)


@route(f"GET {R}/pulls/{{pull_number}}", "pull_requests=read")
def get_pull(call, pull_number):
    return payloads.pull_request(_pull(call, pull_number))


@route(f"GET {R}/pulls/{{pull_number}}/files", "pull_requests=read")
def list_pull_files(call, pull_number):
    pull = _pull(call, pull_number)
    return call.page(pull.changed_files(), lambda file: file)


@route(f"GET {R}/commits/{{commit_sha}}/pulls", "pull_requests=read")
def list_commit_pulls(call, commit_sha):
    pulls = [pull for pull in call.repo.pulls if commit_sha in pull.commits and pull.source is call.repo]
    pulls += [pull for pull in call.repo.pulls if pull.merged_as == commit_sha]
    return call.page(pulls, payloads.pull_request)


def _pull(call, number):
    return found({pull.number: pull for pull in call.repo.pulls}, number)


# Actions


@route(f"GET {R}/actions/runs", "actions=read")
@route(f"GET {R}/actions/workflows/{{workflow_id}}/runs", "actions=read")
def list_runs(call, workflow_id=None):
    query = call.query
    runs = [
        run
        for run in call.repo.runs.values()
        if workflow_id in {None, str(run.workflow_id)}
        and query.get("head_sha", run.sha) == run.sha
        and query.get("branch", run.branch) == run.branch
        and query.get("event", run.event) == run.event
        and query.get("status") in {None, run.conclusion, "completed" if run.conclusion else "in_progress"}
        and _created_as_asked(run, query.get("created"))
    ]
    if query.keys() & {"head_sha", "branch", "event", "status", "created"}:
        runs = [run for run in runs if run not in call.repo.unindexed]
    runs.sort(key=lambda run: (run.created_at, run.id), reverse=True)
    return call.page(runs, ci_payloads.run, "workflow_runs")


def _created_as_asked(run, condition):
    if condition is None:
        return True
    sign, time = re.fullmatch("([<>]=?)(.+)", condition).groups()
    compare = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}[sign]
    return compare(payloads.stamp(run.created_at), time)


@route(f"GET {R}/actions/runs/{{run_id}}", "actions=read")
def get_run(call, run_id):
    return ci_payloads.run(found(call.repo.runs, run_id))


@route(f"GET {R}/actions/runs/{{run_id}}/jobs", "actions=read")
def list_jobs(call, run_id):
    run = found(call.repo.runs, run_id)
    attempts = run.attempts if call.query.get("filter") == "all" else [run.jobs]
    return call.page((job for jobs in attempts for job in jobs), ci_payloads.job, "jobs")


@route(f"GET {R}/actions/runs/{{run_id}}/attempts/{{attempt_number}}", "actions=read")
def get_attempt(call, run_id, attempt_number):
    run = found(call.repo.runs, run_id)
    jobs = found(dict(enumerate(run.attempts, 1)), attempt_number)
    if jobs is run.jobs:
        return ci_payloads.run(run)
    ended = {"status": "completed", "conclusion": overall(job.conclusion for job in jobs)}
    return ci_payloads.run(run) | ended | {"run_attempt": int(attempt_number)}


@route(f"GET {R}/actions/runs/{{run_id}}/attempts/{{attempt_number}}/jobs", "actions=read")
def list_attempt_jobs(call, run_id, attempt_number):
    attempts = found(call.repo.runs, run_id).attempts
    return call.page(found(dict(enumerate(attempts, 1)), attempt_number), ci_payloads.job, "jobs")


@route(f"GET {R}/actions/workflows/{{workflow_id}}", "actions=read")
def get_workflow(call, workflow_id):
    return ci_payloads.workflow(found({run.workflow_id: run for run in call.repo.runs.values()}, workflow_id))


@route(f"GET {R}/actions/runs/{{run_id}}/logs", "actions=read")
def get_run_logs(call, run_id):
    """GitHub's archive does not always have a file for each step. This one has where the log divides into them."""
    run, packed = found(call.repo.runs, run_id), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for index, job in enumerate(job for job in run.jobs if job.log):
            archive.writestr(f"{index}_{job.name}.txt", job.log)
            pieces = re.split(r"(?<=\n)(?=\S+ (?:##\[group]Run |Post job cleanup))", job.log)
            if len(pieces) == len(job.steps):
                for number, piece in enumerate(pieces, 1):
                    archive.writestr(f"{job.name}/{number}_step.txt", piece)
    stored = SimpleNamespace(id=run.id, log=packed.getvalue())
    return web.Response(status=302, headers={"Location": call.github.storage.sign(stored)})


@route(f"GET {R}/actions/jobs/{{job_id}}/logs", "actions=read")
def get_log(call, job_id):
    job = found(call.repo.jobs, job_id)
    if job.log_expired:
        raise Refusal(410, "Server Error")
    return web.Response(status=302, headers={"Location": call.github.storage.sign(job)})


@route(f"POST {R}/actions/runs/{{run_id}}/rerun-failed-jobs", "actions=write")
def rerun_failed_jobs(call, run_id):
    run = found(call.repo.runs, run_id)
    if run.conclusion is None:
        raise Refusal(403, "This workflow is already running")
    if all(job.conclusion in {"success", "skipped"} for job in run.jobs):
        raise Refusal(403, "This workflow run cannot be retried")
    run.rerun()
    return 201, {}


@route(f"POST {R}/actions/jobs/{{job_id}}/rerun", "actions=write")
def rerun_job(call, job_id):
    job = found(call.repo.jobs, job_id)
    if job.run.conclusion is None:
        raise Refusal(403, "This workflow is already running")
    job.run.rerun(only=job)
    return 201, {}


# Checks and statuses


@route(f"GET {R}/commits/{{ref}}/check-suites", "checks=read")
def list_suites(call, ref):
    return call.page(_suites(call.repo, ref), ci_payloads.check_suite, "check_suites")


@route(f"GET {R}/check-suites/{{check_suite_id}}/check-runs", "checks=read")
def list_suite_check_runs(call, check_suite_id):
    return call.page(found(call.repo.suites, check_suite_id).latest, ci_payloads.check_run, "check_runs")


def _suites(repo, ref):
    return [suite for suite in repo.suites.values() if suite.sha == repo.resolve(ref)]


@route(f"GET {R}/check-runs/{{check_run_id}}/annotations", "checks=read")
def list_annotations(call, check_run_id):
    check = found(call.repo.check_runs, check_run_id)
    return call.page(check.annotations, lambda given: ci_payloads.annotation(check, given))


@route(f"GET {R}/commits/{{ref}}/status", "statuses=read")
def get_combined_status(call, ref):
    repo, sha = call.repo, call.repo.resolve(ref)
    latest = {status.context.lower(): status for status in repo.statuses if status.sha == sha}.values()
    states = {status.state for status in latest}
    state = "failure" if states & {"failure", "error"} else "success" if states == {"success"} else "pending"
    about = {"state": state, "sha": sha, "repository": payloads.repository(repo)}
    about |= payloads.each("url commit_url", f"{payloads.api_url(repo)}/commits/{sha}")
    return about | call.page(latest, ci_payloads.status, "statuses")


# Issues and comments


@route(f"GET {R}/issues/{{issue_number}}", "issues=read")
def get_issue(call, issue_number):
    return payloads.issue(found(call.repo.issues, issue_number))


@route(f"GET {R}/issues/{{issue_number}}/comments", _READ_THREADS)
def list_comments(call, issue_number):
    return call.page(found(call.repo.issues, issue_number).comments, payloads.comment)


@route(f"POST {R}/issues/{{issue_number}}/comments", _WRITE_THREADS)
def create_comment(call, issue_number):
    issue = found(call.repo.issues, issue_number)
    body = _comment_body(call)
    if issue.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    issue.writes += 1
    return 201, payloads.comment(issue.comment(body, by=call.login))


@route(f"PATCH {R}/issues/comments/{{comment_id}}", _WRITE_THREADS)
def edit_comment(call, comment_id):
    comment = found(call.repo.comments, comment_id)
    comment.edit(_comment_body(call), by=call.login)
    comment.issue.writes += 1
    return payloads.comment(comment)


@route(f"DELETE {R}/issues/comments/{{comment_id}}", _WRITE_THREADS)
def delete_comment(call, comment_id):
    comment = found(call.repo.comments, comment_id)
    comment.delete(by=call.login)
    comment.issue.writes += 1
    return web.Response(status=204)


def _comment_body(call):
    if call.repo.archived:
        raise Refusal(403, "Repository was archived so is read-only.")
    body = call.json.get("body", "")
    if not body.strip() or len(body) > call.repo.longest_comment:
        reason = "Body is too long (maximum is 65536 characters)" if body.strip() else "Body cannot be blank"
        raise Refusal(422, "Validation Failed", errors=[{"code": "custom", "field": "body", "message": reason}])
    return body


@route(f"POST {R}/issues/comments/{{comment_id}}/reactions", _WRITE_THREADS)
def react(call, comment_id):
    comment = found(call.repo.comments, comment_id)
    reactor = (call.json.get("content"), call.login)
    if reactor[0] not in payloads.REACTIONS:
        raise Refusal(422, "Validation Failed")
    is_new = reactor not in comment.reactors
    if is_new:
        comment.react(*reactor)
    return 201 if is_new else 200, payloads.reaction(comment, *reactor)
