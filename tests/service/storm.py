"""Many pull requests at once, while events are shuffled and duplicated, API calls fail and processes are killed.

Every choice comes from the seed. The stories wait for real servers, though, so no two runs are quite the same.
"""

import random
import time
from dataclasses import dataclass, field

from tests.review.scenes import KEY_ERROR, TAX
from tests.review.test_busy_repository import YANKED
from tests.server import Server
from tests.service.scenes import is_green, traceback_log
from tests.standin import actions_log

_PULLS_PER_OWNER = 20
_PULLS_PER_ROUND = 40  # Of the stories that take a whole repository.
_QUOTA = 15_000  # Every restart sweeps. On less, a sweep would meet the reserve and rightly wait for an hour.
_IN_FLIGHT = 60  # The events among which the next one is drawn.
_DUPLICATED = 0.15
_TIMERS = {"WHYRED_COALESCE_SECONDS": 0.3, "WHYRED_CATCH_UP_SECONDS": 3, "WHYRED_WORKER_TIMEOUT_SECONDS": 4}


def stays_red(pr):
    yield from _run(pr, "last")
    return lambda body: _shows(pr, body, "last")


def fails_anew_after_a_push(pr):
    yield from _run(pr, "first")
    pr.push()
    yield from _run(pr, "last")
    return lambda body: _shows(pr, body, "last") and "first" not in body and pr.sha[:7] in body


def passes_on_a_re_run(pr):
    run = yield from _run(pr, "first")
    while not pr.bot_comments:
        yield
    for job in run.rerun():
        yield
        job.succeed()
    run.finish()
    return is_green


def is_mended_by_a_push(pr):
    yield from _run(pr, "first")
    while not pr.bot_comments:
        yield
    pr.push()
    yield from _run(pr, None)
    return is_green


STORIES = [stays_red, fails_anew_after_a_push, passes_on_a_re_run, is_mended_by_a_push]


def fails_in_the_merge_queue(repo):
    yield from _finish((pr := repo.pull()).run(), {"test": None})
    yield from _finish(pr.enqueue(), {"test": TAX})
    return {pr: _says("failed in the merge queue", KEY_ERROR)}


def is_stacked_on_a_failure(repo):
    yield from _finish((parent := repo.pull()).run(), {"test": TAX})
    yield from _finish((child := repo.pull(base=parent.branch)).run(), {"test": TAX})
    return {parent: _says("❌", KEY_ERROR), child: _says(f"already failing on `#{parent.number}`")}


def fail_alike(repo):
    pulls = [repo.pull(author) for author in ("alice", "bob", "carol")]
    for pr in pulls:
        yield from _finish(pr.run(), YANKED)
    return dict.fromkeys(pulls, _says("also failing in other PRs"))


def fails_behind_a_gate(repo):
    yield from _finish(repo.run(), {"test": TAX})
    yield from _finish((pr := repo.pull()).run(), {"test": TAX, "ci-ok": actions_log("", "exit 1")})
    return {pr: _says("### ⚠️", "already failing on `main`", "failed only because another job did")}


# Their verdicts hang on all that the repository has seen, so each has one to itself.
REPOSITORY_STORIES = [fails_in_the_merge_queue, is_stacked_on_a_failure, fail_alike, fails_behind_a_gate]


def _finish(run, logs):
    for name, log in logs.items():
        job = run.job(name)
        yield
        job.fail(log) if log else job.succeed()
    yield
    run.finish()


def _says(*phrases):
    return lambda body: all(phrase in body for phrase in phrases)


def _run(pr, failure):
    run = pr.run()
    jobs = {"Key": run.job("test"), "Value": run.job("lint"), None: run.job("docs")}
    for error, job in jobs.items():
        yield
        job.fail(traceback_log(f"{error}Error: {failure} of {pr.branch}")) if failure and error else job.succeed()
    yield
    return run.finish()


def _shows(pr, body, failure):
    return all(f"{error}Error: {failure} of {pr.branch}" in body for error in ("Key", "Value"))


@dataclass
class Damage:
    pulls: int = 0
    events: int = 0
    undelivered: int = 0
    calls: int = 0
    failed_calls: int = 0
    kills: int = 0
    wrong: dict = field(default_factory=dict)
    """The comments of each pull request that does not have exactly one, and that one right."""
    tracebacks: int = 0


class Storm:
    def __init__(self, github, directory, *, seed, postgres_url=None, **options):
        self._github = github
        self._random = random.Random(seed)
        self._seed = seed
        roles = [("serve", "--no-worker"), ("worker",), ("worker",)] if postgres_url else [("serve",)]
        self._servers = [
            Server(github, directory, *role, DATABASE_URL=postgres_url, **_TIMERS, **options) for role in roles
        ]
        self._damage = Damage()

    def blow(self, *, pulls, events_per_kill, timeout=1800):
        try:
            for server in self._servers:
                server.spawn()
            for server in self._servers:
                server.wait_until_listening()
            self._github.fail_randomly(0.1, seed=self._seed)
            checks = self._play(pulls, events_per_kill, time.monotonic() + timeout)
            self._calm_down(timeout)
        finally:
            for server in self._servers:
                server.close()
        return self._assess(checks)

    def _play(self, count, events_per_kill, deadline):
        repos = [self._github.repository(f"owner-{number}/app") for number in range(1 + count // _PULLS_PER_OWNER)]
        rounds = REPOSITORY_STORIES * (1 + count // _PULLS_PER_ROUND)
        busy = {self._github.repository(f"busy-{number}/app"): story for number, story in enumerate(rounds)}
        for repo in [*repos, *busy]:
            repo.installation.limit = repo.installation.remaining = _QUOTA
        checks = {}
        with self._github.holding() as events:
            stories = [self._story(self._random.choice(repos), checks) for _ in range(count)]
            stories += [self._repository_story(story, repo, checks) for repo, story in busy.items()]
            while stories or events:
                assert time.monotonic() < deadline, f"{len(stories)} pull requests are still waiting for a comment"
                if stories and len(events) < _IN_FLIGHT:
                    story = self._random.choice(stories)
                    if next(story, "the end") == "the end":
                        stories.remove(story)
                if events:
                    self._deliver_one(events, events_per_kill)
                else:
                    time.sleep(0.005)
        return checks

    def _story(self, repo, checks):
        pr = repo.pull(fork=self._random.random() < 0.3)
        checks[pr] = yield from self._random.choice(STORIES)(pr)

    def _repository_story(self, story, repo, checks):
        checks.update((yield from story(repo)))

    def _deliver_one(self, events, events_per_kill):
        index = self._random.randrange(len(events))
        event = events[index] if self._random.random() < _DUPLICATED else events.pop(index)
        self._damage.events += 1
        if self._damage.events // events_per_kill > self._damage.kills:
            self._kill_one(events)
        if not 200 <= self._github.deliver(event) < 300:
            self._damage.undelivered += 1
        time.sleep(0.01)

    def _kill_one(self, events):
        victim = self._random.choice(self._servers)
        victim.kill()
        self._damage.kills += 1
        for _ in range(min(len(events), 10)):  # GitHub does not wait for it to come back.
            self._damage.events += 1
            self._damage.undelivered += not 200 <= self._github.deliver(events.pop()) < 300
        victim.spawn().wait_until_listening()

    def _calm_down(self, timeout):
        """The faults go on. The server is done once it has caught up one last time, and has nothing left to do."""
        door, calls = self._servers[0], self._github.calls
        door.settle(timeout)
        start = len(calls)
        self._github.wait_until(lambda: sum(call.path == "/app/hook/deliveries" for call in calls[start:]))
        door.settle(timeout)

    def _assess(self, checks):
        damage, calls = self._damage, self._github.calls
        damage.calls, damage.failed_calls = len(calls), sum(call.status == 0 or call.status >= 500 for call in calls)
        damage.pulls = len(checks)
        damage.tracebacks = sum(server.output.count("Traceback") for server in self._servers)
        for pr, is_right in checks.items():
            bodies = [comment.body for comment in pr.bot_comments]
            if len(bodies) != 1 or not is_right(bodies[0]):
                damage.wrong[f"{pr.repo.full_name}#{pr.number}"] = bodies
        return damage
