"""`whyred top`, beside a running server."""

import json

import pytest

from tests.forking import run_forked
from tests.review.scenes import (
    BASKET,
    KEY_ERROR,
    LOST_RUNNER,
    MYSTERY,
    TAX,
    VALUE_ERROR,
    failing_pull,
    finished_run,
    pytest_log,
)


def top(server, *arguments):
    return run_forked(["top", *arguments], server.directory, server.environment)


def test_it_lists_causes_flaky_tests_and_unknown_failures(github, start_server, database_url):
    server = start_server(DATABASE_URL=database_url)
    repo = github.repository("acme/app")
    failing_pull(repo, {"one": TAX, "two": TAX, "odd\x1b[2J": MYSTERY})
    failing_pull(repo, {"one": pytest_log({"test_tax": KEY_ERROR}, retried={"test_slow": "OSError: busy"})})
    failing_pull(repo, {"one": BASKET})
    server.settle()

    causes, flaky, unknown = top(server, "Acme/App").stdout.split("\n\n")[1:]
    assert [line.partition("█  ")[2] for line in causes.splitlines()[1::3]] == [KEY_ERROR, VALUE_ERROR]
    assert "3 jobs · 2 PRs" in causes.splitlines()[2]
    assert flaky.splitlines()[1] == "      0 min  ······█  tests/test_shop.py::test_slow"
    assert "frobnicat" in unknown
    assert "\x1b" not in unknown
    assert VALUE_ERROR not in top(server, "acme/app", "--limit", "1").stdout


def test_the_default_branch_and_the_merge_queue_count_too(github, start_server, database_url):
    server = start_server(DATABASE_URL=database_url)
    repo = github.repository("acme/app")
    for result in ".x..x.":
        repo.commit()
        finished_run(repo, {"test": TAX if result == "x" else None})
    queued = repo.pull().enqueue()
    queued.job("test").fail(TAX)
    queued.finish()
    lost = finished_run(repo.pull(), {"lost": LOST_RUNNER})
    server.settle()
    for job in lost.rerun():
        job.succeed()
    lost.finish()
    server.settle()

    found = json.loads(top(server, "acme/app", "--format", "json").stdout)
    causes = {cause["category"]: cause for cause in found["causes"]}
    assert set(causes) == {"test", "infrastructure"}
    assert [causes["test"][key] for key in ("times", "on_default_branch", "in_merge_queue")] == [3, 2, 1]
    assert [(each["test"], each["rate"]) for each in found["flaky"]] == [("tests/test_shop.py::test_tax", 0.333)]
    table = top(server, "acme/app", "--format", "markdown", "--category", "test").stdout
    assert f"| `{KEY_ERROR}`" in table
    assert "failed 2 of the last 6 runs on the default branch (33%)" in table
    assert "infrastructure" not in table


@pytest.mark.parametrize(("name", "message"), [("acme/nonesuch", "has nothing about"), ("app", "like acme/app")])
def test_it_says_what_is_wrong_with_the_name(app, name, message):
    result = top(app, name)
    assert result.returncode != 0
    assert message in result.stderr


def test_forks_leave_no_trace(app, repo, comment_on):
    assert KEY_ERROR in comment_on(failing_pull(repo, {"one": TAX}, fork=True))
    comment_on(failing_pull(repo, {"one": BASKET}))
    listed = top(app, repo.full_name).stdout
    assert VALUE_ERROR in listed
    assert KEY_ERROR not in listed
