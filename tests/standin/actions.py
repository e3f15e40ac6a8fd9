"""Workflow runs, their attempts and their jobs, with the oddities that GitHub's own have."""

from tests.standin import ci_payloads
from tests.standin.checks import Check, CheckRun, Suite, overall
from tests.standin.logs import actions_log, mixed_log, steps_log
from tests.standin.world import atomic

_CANCELLED = "The operation was canceled."
_WHY_CANCELLED = {
    "fail-fast": 'The strategy configuration was canceled because "test._3_12" failed',
    "concurrency": "Canceling since a higher priority waiting request for ci-refs/pull/1/merge exists",
    "person": "The run was canceled by @alice.",
}
_PASSING_LOG = actions_log("ok", exit_code=0)


class Run:
    def __init__(self, repo, name, event, sha, branch, source, created_at):
        self.github = repo.github
        self.repo = repo
        self.id = self.github.new_id()
        self.name = name
        self.workflow_id = repo.workflow_ids[name]
        self.event = event
        self.sha = sha
        self.branch = branch
        self.source = source
        self.suite = Suite(repo, sha, "github-actions")
        self.attempts = [[]]
        self.conclusion = None
        self.created_at = self.started_at = self.updated_at = created_at or self.github.later()
        repo.runs[self.id] = self
        self.number = len(repo.runs)
        self._announce("requested")
        self._announce("in_progress")

    @property
    def attempt(self):
        return len(self.attempts)

    @property
    def jobs(self):
        return self.attempts[-1]

    @property
    def html_url(self):
        return f"{self.repo.html_url}/actions/runs/{self.id}"

    def __getitem__(self, name):
        return {job.name: job for job in self.jobs}[name]

    @atomic
    def job(self, name="test"):
        job = Job(self, name)
        job.announce("queued")
        job.announce("in_progress")
        job.announce_check()
        return job

    @atomic
    def report(self, name, conclusion="failure", **details):
        """A check run that the workflow makes with its own token, as a test reporter does."""
        return CheckRun(self.repo, self.sha, name, conclusion, app="github-actions", **details)

    @atomic
    def finish(self, conclusion=None):
        self.conclusion = conclusion or overall(job.conclusion for job in self.jobs)
        self.updated_at = self.github.now()
        self._announce("completed")
        self.suite.finish(self.conclusion)
        return self

    @atomic
    def rerun(self, failed_only=True, only=None):
        """The jobs that start again. The others reappear with new ids and their old times."""
        earlier = self.jobs
        self.attempts.append([])
        self.conclusion = None
        self.started_at = self.updated_at = self.github.later()
        self._announce("in_progress")
        restarted = []
        for job in earlier:
            if job is not only if only else failed_only and job.conclusion in {"success", "skipped"}:
                Job(self, job.name).carry_over(job)
            else:
                restarted.append(self.job(job.name))
        return restarted

    def _announce(self, action):
        described = {"workflow_run": ci_payloads.run(self), "workflow": ci_payloads.workflow(self)}
        self.repo.emit("workflow_run", action=action, **described)


class Job(Check):
    """Its `log` is text, bytes or a path. With None, the storage host answers 404."""

    def __init__(self, run, name):
        super().__init__(run.suite, name)
        self.run = run
        self.attempt = run.attempt
        self.log = None
        self.log_expired = False
        self.steps = [("Set up job", "success"), ("Run tests", None)]  # (name, conclusion)
        self.step_times = {}  # Name: (start, end).
        self.html_url = self.details_url = f"{run.html_url}/job/{self.id}"
        run.jobs.append(self)
        run.repo.jobs[self.id] = self

    def fail(self, log=None, step="Run tests", annotations=("Process completed with exit code 1.",), skipping=()):
        return self._finish("failure", log, annotations, step, later=dict.fromkeys(skipping, "skipped"))

    def fail_in_steps(self, outputs, timed=True):
        """`outputs` gives each failing step's command and what it prints."""
        log, times = steps_log(outputs)
        self.step_times = times if timed else {}
        return self._finish("failure", log, steps=[(command, "failure") for command in outputs])

    def run_steps(self, conclusion, *steps):
        """Ends after these `TimedStep`s, which may overlap."""
        log, self.step_times = mixed_log(steps)
        why = [_WHY_CANCELLED["person"], _CANCELLED] if conclusion == "cancelled" else []
        return self._finish(conclusion, log, why, steps=[(step.name, step.conclusion) for step in steps])

    def succeed(self, log=_PASSING_LOG, later=None):
        """`later` gives the conclusion of each step after the tests."""
        return self._finish("success", log, later=later)

    def skip(self):
        return self._finish("skipped", None, steps=[])

    def cancel(self, why="fail-fast", log=None):
        return self._finish("cancelled", log, [_WHY_CANCELLED[why], _CANCELLED])

    def time_out(self, log=None):
        """GitHub calls this cancelled. Only an annotation tells."""
        return self._finish("cancelled", log, ["The job has exceeded the maximum execution time of 20m0s", _CANCELLED])

    def lose_runner(self):
        reason = "The hosted runner lost communication with the server."
        return self._finish("failure", None, [reason], steps=self.steps)

    def carry_over(self, earlier):
        self.started_at, self.completed_at = earlier.started_at, earlier.completed_at
        self.conclusion, self.steps, self.log = earlier.conclusion, earlier.steps, earlier.log
        self.annotations = earlier.annotations
        self.announce("completed")

    def announce(self, action):
        status = {"status": "queued", "steps": []} if action == "queued" else {}
        self.repo.emit("workflow_job", action=action, workflow_job=ci_payloads.job(self) | status)

    @atomic
    def _finish(self, conclusion, log, annotations=(), step="Run tests", steps=None, later=None):
        self.conclusion, self.completed_at = conclusion, self.github.now()
        self.log, self.annotations = log, list(annotations)
        usual = [("Set up job", "success"), ("Run actions/checkout@v5", "success"), (step, conclusion)]
        self.steps = [*usual, *(later or {}).items(), ("Complete job", "success")] if steps is None else steps
        self.announce("completed")
        self.announce_check()
        return self
