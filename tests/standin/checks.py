"""Check suites, check runs and commit statuses."""

from tests.standin import ci_payloads
from tests.standin.world import atomic

_WORST_FIRST = ("failure", "timed_out", "cancelled", "action_required")


def overall(conclusions):
    conclusions = set(conclusions)
    return next((each for each in _WORST_FIRST if each in conclusions), "success")


class Suite:
    def __init__(self, repo, sha, app):
        self.id = repo.github.new_id()
        self.repo = repo
        self.sha = sha
        self.app = app
        self.checks = []
        self.conclusion = None
        self.created_at = repo.github.now()
        repo.suites[self.id] = self

    @property
    def latest(self):
        return list({check.name: check for check in self.checks}.values())

    def finish(self, conclusion):
        self.conclusion = conclusion
        self.repo.emit("check_suite", action="completed", check_suite=ci_payloads.check_suite(self))


class Check:
    """What an Actions job and another CI's check run have in common."""

    title = summary = text = details_url = None

    def __init__(self, suite, name, annotations=()):
        self.repo = suite.repo
        self.github = suite.repo.github
        self.id = self.github.new_id()
        self.suite = suite
        self.name = name
        self.annotations = list(annotations)  # A message, or the fields of an annotation.
        self.conclusion = self.completed_at = None
        self.started_at = self.github.now()
        suite.checks.append(self)
        suite.conclusion = None
        self.repo.check_runs[self.id] = self

    def announce_check(self):
        action = "completed" if self.conclusion else "created"
        self.repo.emit("check_run", action=action, check_run=ci_payloads.check_run(self))


class CheckRun(Check):
    """Another CI's. A second one of the same name replaces the first, as a rebuild does."""

    def __init__(self, repo, sha, name, conclusion, *, app="jenkins", annotations=(), **output):
        suite = next((each for each in repo.suites.values() if (each.sha, each.app) == (sha, app)), None)
        super().__init__(suite or Suite(repo, sha, app), name, annotations)
        self.started_at = self.github.later()
        self.html_url = f"{repo.html_url}/runs/{self.id}"
        self._describe(**output)
        self.announce_check()
        if conclusion:
            self.finish(conclusion)

    @atomic
    def finish(self, conclusion, **output):
        self._describe(**output)
        self.conclusion, self.completed_at = conclusion, self.github.now()
        self.announce_check()
        conclusions = [check.conclusion for check in self.suite.latest]
        if all(conclusions):
            self.suite.finish(overall(conclusions))
        return self

    def _describe(self, title=None, summary=None, text=None, details_url=None):
        self.title, self.summary, self.text = title or self.title, summary or self.summary, text or self.text
        self.details_url = details_url or self.details_url


class Status:
    def __init__(self, repo, sha, context, state, description, target_url):
        self.id = repo.github.new_id()
        self.repo = repo
        self.sha = sha
        self.context = context
        self.state = state
        self.description = description
        self.target_url = target_url
        self.created_at = repo.github.now()
        repo.statuses.append(self)
        repo.emit("status", **ci_payloads.status_event(self))
