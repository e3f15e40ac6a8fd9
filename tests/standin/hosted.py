"""Buildkite, CircleCI and Azure Pipelines, as their documentation describes them."""

import base64
import itertools
import re
import secrets
import uuid
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin.storage import LogHost

_numbers = itertools.count(1)


@dataclass
class Job:
    name: str
    output: str | None = ""
    failed: bool = True
    earlier: str | None = None  # The output of a first try, which failed.
    later: str | None = None  # The output of a later step, which failed too.
    later_script: str | None = None  # With none, it is a step of the CI's own, which has no exit code to print.
    fields: dict = field(default_factory=dict)
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


class HostedCi(LogHost):
    """`build` posts a build's checks on a repository's head, or on a pull request."""

    def __init__(self, github):
        super().__init__()
        self.token = secrets.token_hex(12)
        self.routes = {}
        self.url = github._await(github._listen(self.handle))

    def with_more(self, path, key, *more):
        """Adds to a list in the newest answer whose path matches."""
        answer = self.routes[next(each for each in reversed(self.routes) if re.search(path, each))]
        answer[key] += more

    def environment(self, pipelines):
        settings = {"TOKEN": self.token, "API_URL": self.url, "PIPELINES": pipelines}
        return {f"WHYRED_{type(self).__name__.upper()}_{name}": value for name, value in settings.items()}

    async def _serve(self, request):
        if refusal := self._refusal(request):
            return refusal
        answer = self.routes.get(request.path_qs) or self.routes.get(request.path)
        if answer is None:
            return web.json_response({"message": "Not Found"}, status=404)
        return answer(request) if callable(answer) else web.json_response(answer)


def _sha(target):
    return getattr(target, "sha", None) or target.head


def _conclusion(jobs):
    return "failure" if any(job.failed and not job.fields.get("soft_failed") for job in jobs) else "success"


class Buildkite(HostedCi):
    def __init__(self, github):
        super().__init__(github)
        self.routes["/v2/access-token"] = {"scopes": ["read_builds", "read_build_logs"]}

    @staticmethod
    def log(output, failed=True, later=None):
        end = "^^^ +++\n\x1b[31m🚨 Error: The command exited with status 1\x1b[0m\n" if failed else ""
        if later:
            end += f"~~~ Running local post-command hook\n$ hooks/post-command\n{later}"
            end += "🚨 Error: The local post-command hook exited with status 1\n"
        hook = "~~~ Running global pre-exit hook\n$ hooks/pre-exit\nfatal: not a git repository\n"
        text = f"~~~ Preparing working directory\n~~~ Running commands\n\x1b[90m$\x1b[0m make test\n{output}{end}{hook}"
        return "".join(f"\x1b_bk;t=1772618405000\x07{line}\r\n" for line in text.splitlines())

    def build(self, target, *jobs, project="shop", sha=None):
        number = next(_numbers)
        path = f"/v2/organizations/acme/pipelines/{project}/builds/{number}"
        newest = [self._job(path, job, job.id, job.output, job.failed) for job in jobs]
        old = [
            self._job(path, job, f"{job.id}-1", job.earlier, True) | {"retried": True} for job in jobs if job.earlier
        ]
        state = "failed" if _conclusion(jobs) == "failure" else "passed"
        self.routes[path] = {
            "commit": sha or _sha(target),
            "state": state,
            "jobs": [*newest, {"id": "w", "type": "waiter"}],
        }
        pages = {
            None: {"items": newest, "links": {"next": f"{self.url}{path}/jobs?after=1"}},
            "1": {"items": old, "links": {}},
        }
        self.routes[f"{path}/jobs"] = lambda request: web.json_response(pages[request.query.get("after")])
        page = f"https://buildkite.com/acme/{project}/builds/{number}"
        target.status(f"buildkite/{project}", _conclusion(jobs), f"Build #{number} {state}", page)
        target.status(f"buildkite/{project}/first", _conclusion(jobs[:1]), "", f"{page}#{jobs[0].id}")

    def _job(self, path, job, key, output, failed):
        log = b"" if output is None else self.log(output, failed, job.later).encode()
        self.routes[f"{path}/jobs/{key}/log"] = lambda request: self.serve_log(request, log)
        state = "failed" if failed else "passed"
        return {"id": key, "type": "script", "name": f":pytest: {job.name}", "state": state} | job.fields

    def serve_log(self, request, log):
        if request.headers.get("Accept") != "text/plain":
            return web.json_response({"content": log.decode()})
        if "Range" not in request.headers:
            return web.Response(body=log, content_type="text/plain")
        if not (asked := re.fullmatch(r"bytes=-(\d+)", request.headers["Range"])):
            return web.Response(status=400)
        return web.Response(status=206 if log else 416, body=log[-int(asked[1]) :], content_type="text/plain")

    def _refusal(self, request):
        return None if request.headers.get("Authorization") == f"Bearer {self.token}" else web.Response(status=401)


class CircleCi(HostedCi):
    def __init__(self, github):
        super().__init__(github)
        self.routes["/api/v2/me"] = {"login": "whyred"}
        self._signature = "a%2Fb"  # A client that re-encodes the escape breaks it.

    def expire_output_urls(self):
        self._signature += "c"

    @staticmethod
    def log(output, failed=True, script="make test"):
        end = "\n\x1b[31mExited with code exit status 1\x1b[0m\n" if failed else ""
        return f"#!/bin/bash -eo pipefail\n{script}\n{output}{end}".replace("\n", "\r\n")

    def build(self, target, *jobs, project="shop", sha=None, by_app=False):
        """CircleCI's GitHub App posts only statuses, and links to jobs by their UUIDs."""
        slug, pipeline, sha = f"gh/acme/{project}", str(uuid.uuid4()), sha or _sha(target)
        first = [Job(job.name, job.earlier, fields=job.fields | {"node": 0}) for job in jobs if job.earlier]
        workflows = [self._workflow(slug, pipeline, sha, some) for some in (first, jobs)]
        self.routes[f"/api/v2/pipeline/{pipeline}/workflow"] = {
            "items": [{"id": key, "name": "ci"} for key, _ in workflows]
        }
        workflow, numbers = workflows[-1]
        for job, number in zip(jobs, numbers, strict=True):
            page = f"https://circleci.com/{slug}/{number}?utm_campaign=vcs-integration-link"
            if by_app:
                page = f"https://app.circleci.com/workflow/{workflow}/job/{uuid.UUID(int=number)}?utm_medium=referral"
            target.status(f"ci/circleci: {job.name}", _conclusion([job]), "Your tests ran on CircleCI", page)
        if not by_app:
            page = f"https://app.circleci.com/workflow/{workflow}"
            target.check("ci", _conclusion(jobs), app="circleci-checks", details_url=page)

    def _workflow(self, slug, pipeline, sha, jobs):
        key, items = str(uuid.uuid4()), []
        for job in jobs:
            number, status = next(_numbers), "failed" if job.failed else "success"
            ids = {"id": str(uuid.UUID(int=number)), "job_number": number, "project_slug": slug}
            items.append({"name": job.name, "status": status, **ids})
            names = {"job_name": job.name, "workflow_name": "ci", "workflow_id": key}
            about = {"vcs_revision": sha, "status": status, "workflows": names} | job.fields
            self.routes[f"/api/v2/pipeline/{pipeline}"] = {"vcs": {"revision": sha}}
            self.routes[f"/api/v1.1/project/{slug}/{number}"] = lambda _, job=job, about=about: self._job(job, about)
        self.routes[f"/api/v2/workflow/{key}/job"] = {"items": items[:1], "next_page_token": "more"}
        self.routes[f"/api/v2/workflow/{key}/job?page-token=more"] = {"items": items[1:]}
        self.routes[f"/api/v2/workflow/{key}"] = {"pipeline_id": pipeline}
        return key, [item["job_number"] for item in items]

    def _job(self, job, about):
        """Of several nodes, only one fails."""
        nodes = range(job.fields.get("parallel", 1))
        set_up = [self._action(job, node, 0, "fatal: not a git repository\n", False) for node in nodes]
        failing = job.fields.get("node", nodes[-1]) if job.failed else None
        tests = [self._action(job, node, 101, job.output, node == failing) for node in nodes]
        later = [self._action(job, failing, 102, job.later, True, job.later_script)] if job.later else []
        return web.json_response(about | {"steps": [{"actions": each} for each in (set_up, tests, later)]})

    def _action(self, job, node, step, output, failed, script="make test"):
        action = {"index": node, "step": step, "status": "failed" if failed else "success", "failed": failed or None}
        if script:
            action |= {"bash_command": f"#!/bin/bash -eo pipefail\n{script}", "exit_code": int(failed)}
        if output is None:
            return action
        path, log = f"/output/{job.id}/{node}/{step}", self.log(output, failed, script) if script else output
        log = log[: job.fields.get("cut_after")]
        self.routes[path] = [{"type": "out", "message": part} for part in (log[:70], log[70:])]
        return action | {"output_url": f"{self.url}{path}?signature={self._signature}"}

    def _refusal(self, request):
        if request.path.startswith("/output/"):
            is_signed = request.raw_path.endswith(self._signature) and "Circle-Token" not in request.headers
            return None if is_signed else web.Response(status=403)
        return None if request.headers.get("Circle-Token") == self.token else web.Response(status=401)


class Azure(HostedCi):
    def __init__(self, github):
        super().__init__(github)
        self.routes["/acme/shop/_apis/build/builds"] = {"count": 0, "value": []}

    @staticmethod
    def log(output, failed=True):
        end = "##[error]Bash exited with code '1'.\n" if failed else ""
        end += "##[section]Async Command Start: Upload\nUploaded\n##[section]Async Command End: Upload\n"
        banner = f"{'=' * 78}\nTask         : Bash\nVersion      : 3.250.1\n{'=' * 78}\n"
        text = f"##[section]Starting: make test\n{banner}{output}{end}##[section]Finishing: make test\n"
        return "".join(f"2026-03-04T10:00:05.1234567Z {line}\n" for line in text.splitlines())

    def build(self, target, *jobs, project="shop", sha=None):
        number, guid, sha = next(_numbers), str(uuid.uuid5(uuid.NAMESPACE_URL, project)), sha or _sha(target)
        path = f"/acme/{project}/_apis/build/builds/{number}"
        merged = {"sourceVersion": getattr(target, "merge_sha", None) or "e" * 40, "triggerInfo": {"pr.sourceSha": sha}}
        self.routes[path] = (merged if hasattr(target, "number") else {"sourceVersion": sha}) | {
            "result": "failed" if _conclusion(jobs) == "failure" else "succeeded",
            "definition": {"id": 3, "name": project},
            "project": {"id": guid, "name": project},
        }
        records = []
        for job in jobs:
            own = self._records(path, job, job.output, job.failed)
            if job.earlier:
                self.routes[f"{path}/timeline/{job.id}"] = {"records": self._records(path, job, job.earlier, True)}
                own[0] |= {"attempt": 2, "previousAttempts": [{"attempt": 1, "timelineId": job.id, "recordId": job.id}]}
            if job.later:
                later = self._records(path, job, job.later, True, closed=bool(job.later_script))[1]
                own.append(later | {"id": f"{job.id}-2", "order": 2})
            records += own
        self.routes[f"{path}/timeline"] = {"records": records}
        page = f"https://dev.azure.com/acme/{guid}/_build/results?buildId={number}"
        target.check(project, _conclusion(jobs), app="azure-pipelines", details_url=page)
        for job in jobs:
            own = f"{page}&view=logs&jobId={job.id}"
            target.check(f"{project} ({job.name})", _conclusion([job]), app="azure-pipelines", details_url=own)

    def _records(self, path, job, output, failed, closed=True):
        shared = {"result": "failed" if failed else "succeeded", "attempt": 1, "log": None}
        if output is not None:
            shared["log"] = {"id": next(_numbers)}
            log = self.log(output, failed and closed)
            self.routes[f"{path}/logs/{shared['log']['id']}"] = lambda _: web.Response(text=log)
        return [
            shared | {"id": job.id, "type": "Job", "name": job.name} | job.fields,
            shared | {"id": f"{job.id}-1", "parentId": job.id, "type": "Task", "name": "make test"},
        ]

    def _refusal(self, request):
        if request.headers.get("Authorization") == f"Basic {base64.b64encode(f':{self.token}'.encode()).decode()}":
            return None
        return web.Response(status=203, text="<html>Sign in</html>", content_type="text/html")
