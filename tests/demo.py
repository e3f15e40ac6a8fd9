"""What script/demo shows: a pull request fails, and then passes when it is re-run."""

import tempfile

import click

from bot.cli.terminal import echo
from tests.server import Server
from tests.standin import StandIn, actions_log

TEST_JOBS = ("test (3.11)", "test (3.12)")
STOCK = """\
def reserve(shelf, item):
    with shelf.lock:
        return shelf.take(item)
"""
CHANGED_STOCK = """\
def reserve(shelf, item):
    if not shelf.take(item):
        raise LookupError(f"{item} was sold while it was being reserved")
    return True
"""
FAILING = """\
...........F                                                             [100%]
=================================== FAILURES ===================================
___________________________ test_two_buyers_at_once ____________________________
tests/test_orders.py:9: in test_two_buyers_at_once
    assert reserve(shelf, "teapot")
           ^^^^^^^^^^^^^^^^^^^^^^^^
shop/stock.py:3: in reserve
    raise LookupError(f"{item} was sold while it was being reserved")
E   LookupError: teapot was sold while it was being reserved
=========================== short test summary info ============================
FAILED tests/test_orders.py::test_two_buyers_at_once - LookupError: teapot wa...
1 failed, 11 passed in 0.03s
"""


def main():
    say("Starting whyred and a stand-in GitHub, both on this machine.")
    with StandIn() as github, tempfile.TemporaryDirectory() as directory, Server(github, directory) as server:
        repo = github.repository("acme/shop", files={"shop/stock.py": STOCK, "tests/test_orders.py": ""})
        run_ci(repo.run(), tests_pass=True)

        say(f"CI passes on main. A pull request changes shop/stock.py, and {' and '.join(TEST_JOBS)} fail.")
        pr = repo.pull(files={"shop/stock.py": CHANGED_STOCK})
        run = run_ci(pr.run(), tests_pass=False)
        server.settle()
        show("whyred posts this comment:", pr)

        say("The author re-runs the failed jobs.")
        restarted = run.rerun()
        server.settle()
        show("whyred edits its comment:", pr)

        say("This time they pass.")
        for job in restarted:
            job.succeed()
        run.finish()
        server.settle()
        show("whyred edits it again:", pr)

    say("To try it on a pull request of your own: .venv/bin/whyred preview OWNER/REPO#N")


def run_ci(run, *, tests_pass):
    with run.github.lock:  # So that whyred sees no half-finished run, and every demo prints the same.
        run.job("lint").succeed()
        for job in map(run.job, TEST_JOBS):
            if tests_pass:
                job.succeed()
            else:
                job.fail(actions_log(FAILING, command="pytest -q --tb=short"))
        return run.finish()


def say(text):
    echo(click.style(f"==> {text}", fg="cyan", bold=True))


def show(caption, pr):
    (comment,) = pr.bot_comments
    say(caption)
    echo(f"\n{comment.body.strip()}\n")


if __name__ == "__main__":
    main()
