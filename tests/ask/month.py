"""A month of one project's CI on the stand-in, with fifty failed attempts. Each log differs from all others."""

import random

from tests.review.scenes import pytest_log
from tests.standin import actions_log

_AUTHORS = ("alice", "bob", "carol", "dan", "erin")
_AREAS = ("tax", "basket", "invoice", "coupon", "refund", "search", "login")
_MINUTES = {"lint": 2, "test": 14}
_FLAKE = {"test_two_buyers_at_once": "TimeoutError: the stock lock was not released"}
_STORIES = "bug flake bug lint outage broken_main bug flake unknown queue lint bug flake rare_flake bug"


class Month:
    def __init__(self, github, *, lines=0):
        """`lines` is how many more tests each log shows passing."""
        github.go_back(days=30)
        self.github, self.lines, self.draw, self.reds = github, lines, random.Random(1), 0
        files = {f"shop/{area}.py": "" for area in _AREAS}
        self.repo = github.repository("acme/shop", files=files, installed=False)
        self.ci(self.repo.run())
        for story in _STORIES.split() * 4:
            if self.reds >= 50:
                break
            github.wait(hours=self.draw.randint(8, 20))
            self.area = self.draw.choice(_AREAS)
            getattr(self, story)()

    def bug(self):
        pull = self.pull(fork=self.draw.random() < 0.4)
        error = self.draw.choice(["KeyError: '{}'", "AttributeError: 'Order' object has no attribute '{}_id'"])
        self.ci(pull.run(), test=pytest_log({f"test_{self.area}_total": error.format(self.area)}))
        self.mend(pull)

    def lint(self):
        pull = self.pull()
        error = f'shop/{self.area}.py:{self.draw.randint(3, 90)}: error: Name "Shelf" is not defined  [name-defined]'
        self.ci(pull.run(), lint=actions_log(f"{error}\nFound 1 error in 1 file (checked 48 source files)", "mypy"))
        self.mend(pull)

    def flake(self, failed=_FLAKE):
        pull = self.pull()
        self.rerun(self.ci(pull.run(), test=pytest_log(failed)))
        self.merge(pull)

    def rare_flake(self):
        if self.reds < 20:
            self.flake({"test_midnight": "AssertionError: the sale ended a day early"})

    def outage(self):
        pull = self.pull()
        self.rerun(self.ci(pull.run(), test=actions_log("##[error]The runner has received a shutdown signal.")))
        self.merge(pull)

    def broken_main(self):
        log = pytest_log({f"test_{self.area}_export": f"ImportError: cannot import name '{self.area}_csv'"})
        self.repo.commit({"shop/export.py": self.area})
        self.ci(self.repo.run(), test=log)
        first, second = self.pull("README.md"), self.pull("docs/faq.md")
        self.ci(first.run(), test=log)
        self.ci(second.run(), test=log)
        self.merge(first, test=log)
        self.repo.commit({"shop/export.py": ""})
        self.ci(self.repo.run())
        self.mend(second)

    def unknown(self):
        pull = self.pull()
        self.ci(
            pull.run(), lint=actions_log("Checking 12 catalogues\npolyglot: 3 strings lack a translation", "./i18n")
        )
        self.mend(pull)

    def queue(self):
        pull = self.pull()
        self.ci(pull.run())
        self.ci(pull.enqueue(), test=pytest_log({"test_migrations": "RuntimeError: two heads in migrations/"}))
        self.mend(pull)

    def pull(self, file=None, **options):
        return self.repo.pull(self.draw.choice(_AUTHORS), files={file or f"shop/{self.area}.py": "# new"}, **options)

    def mend(self, pull):
        self.github.wait(hours=1)
        pull.push({"CHANGES": str(pull.number)})
        self.ci(pull.run())
        self.merge(pull)

    def merge(self, pull, **logs):
        self.github.wait(minutes=20)
        pull.merge()
        self.repo.branches.pop(pull.branch, None)
        self.ci(self.repo.run(), **logs)

    def rerun(self, run):
        self.github.wait(minutes=30)
        self.end(run, run.rerun(), {})

    def ci(self, run, **logs):
        self.reds += len(logs)
        return self.end(run, [run.job(name) for name in _MINUTES], logs)

    def end(self, run, jobs, logs):
        for job in jobs:
            self.github.wait(minutes=_MINUTES[job.name])
            if job.name in logs:
                job.fail(self.padded(logs[job.name]))
            else:
                job.succeed(self.padded(pytest_log(passed=["test_total"])))
        return run.finish()

    def padded(self, log):
        """The lines go into the job's last step, since the steps before a failed one are not read as closely."""
        head, mark, tail = log.rpartition("##[endgroup]\n")
        stamp, draw = head.rpartition("\n")[2], self.draw
        names = (
            f"{draw.choice(_AREAS)}.py::test_{''.join(draw.choices('abcdefghij', k=8))}" for _ in range(self.lines)
        )
        return head + mark + "".join(f"{stamp}tests/test_{name} PASSED [  9%]\n" for name in names) + tail
