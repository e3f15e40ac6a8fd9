"""`whyred top`, beside a running server."""

import subprocess
import sys

import pytest

from tests.review.scenes import BASKET, KEY_ERROR, MYSTERY, TAX, VALUE_ERROR, failing_pull, pytest_log


def top(server, *arguments):
    environment = {name: str(value) for name, value in server.environment.items()}
    command = [sys.executable, "-m", "bot", "top", *arguments]
    return subprocess.run(command, cwd=server.directory, env=environment, capture_output=True, text=True)


def test_it_lists_causes_flaky_tests_and_unknown_failures(github, start_server, database_url):
    server = start_server(DATABASE_URL=database_url)
    repo = github.repository("acme/app")
    failing_pull(repo, {"one": TAX, "two": TAX, "odd\x1b[2J": MYSTERY})
    failing_pull(repo, {"one": pytest_log({"test_tax": KEY_ERROR}, retried={"test_slow": "OSError: busy"})})
    failing_pull(repo, {"one": BASKET})
    server.settle()

    causes, flaky, unknown = top(server, "Acme/App").stdout.split("\n\n")[1:]
    assert causes.splitlines()[1::2] == [f"    3  {KEY_ERROR}", f"    1  {VALUE_ERROR}"]
    assert "2 PRs" in causes.splitlines()[2]
    assert flaky.splitlines()[1] == "    1  tests/test_shop.py::test_slow"
    assert "frobnicat" in unknown
    assert "\x1b" not in unknown
    assert VALUE_ERROR not in top(server, "acme/app", "--limit", "1").stdout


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
