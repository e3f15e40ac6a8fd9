import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.server import CHECKOUT
from tests.standin import StandIn, actions_log, faults

RULE = "rules:\n  - {id: stale, contains: is out of date, category: configuration, title: A stale schema}\n"


@pytest.fixture
def pr(github):
    """In a repository where the App is not installed."""
    pr = github.repository("acme/app", installed=False).pull()
    pr.run().job("lint [bold]").fail(actions_log("schema billing is out of date"))
    return pr


@pytest.fixture
def preview(github, run):
    return lambda *arguments, **variables: run("preview", *arguments, **{"GITHUB_TOKEN": github.token} | variables)


def read_until_closed(screen):
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as file, suppress(OSError):  # Linux ends a terminal with an error.
        while chunk := file.read(4096):
            shown += chunk
    return shown.decode()


def test_it_prints_the_comment_and_changes_nothing(github, pr, preview, tmp_path):
    result = preview("acme/app#1")
    assert result.exit_code == 0
    assert result.stdout.startswith("<!-- whyred -->")
    assert "schema billing is out of date" in result.stdout
    assert "Downloading the log of lint [bold]" in result.stderr
    assert {call.method for call in github.calls} == {"GET"}
    assert list(tmp_path.iterdir()) == []


def test_it_prints_what_the_app_posts(github, server, preview):
    pr = github.repository("acme/app").pull()
    run = pr.run()
    run.job().fail(actions_log("KeyError: 'NL'"))
    run.finish()
    server.settle()
    assert preview(f"{pr.html_url}/files?w=1#diff-0").stdout.strip() == pr.wait_for_comment().strip()


def test_trouble_with_a_log_stays_out_of_standard_output(pr, preview):
    pr.run("Old").job("expired").fail("gone").log_expired = True
    result = preview("acme/app#1")
    assert result.stdout.startswith("<!-- whyred -->")
    assert "log not read: expired: its log has expired" in result.stderr


def test_a_terminal_gets_progress_bars(github, pr):
    screen, terminal = pty.openpty()
    environment = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.token, "TERM": "xterm"}
    command = [sys.executable, "-m", "bot", "preview", "acme/app#1"]
    with subprocess.Popen(command, cwd=CHECKOUT, env=environment, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        shown = read_until_closed(screen)
    assert "lint [bold]" in shown
    assert "━" in shown


def test_a_new_config_can_be_tried_with_what_it_extends(github, pr, preview, tmp_path):
    github.repository("acme/ci", files={".github/whyred.yml": RULE}, installed=False)
    (tmp_path / "new.yml").write_text("extends: ci\ncomment: {footer: Ask the build team.}\n")
    comment = preview("acme/app#1", "--config", "new.yml").stdout
    assert "A stale schema" in comment
    assert "Ask the build team." in comment


def test_a_broken_config_is_refused_before_any_request(github, pr, preview, tmp_path):
    (tmp_path / "new.yml").write_text("rulse: []\n")
    result = preview("acme/app#1", "--config", "new.yml")
    assert (result.exit_code, result.stderr[:10], github.calls) == (2, "new.yml:1:", [])


def test_a_pull_request_with_no_failure_gets_a_remark_instead(github, preview):
    run = github.repository("acme/app").pull().run()
    run.job().succeed()
    run.finish()
    result = preview("acme/app#1")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no comment" in result.stderr


def test_neither_an_env_file_nor_a_link_can_send_the_token_elsewhere(github, pr, preview, tmp_path):
    with StandIn() as elsewhere:
        (tmp_path / ".env").write_text(f"GITHUB_API_URL={elsewhere.api_url}\nGITHUB_TOKEN={github.token}\n")
        link = f"{elsewhere.web_url}/acme/app/pull/1"
        assert "Set GITHUB_TOKEN" in preview("acme/app#1", GITHUB_TOKEN=None).stderr
        assert "set GITHUB_API_URL" in preview(link, GITHUB_API_URL=None, GITHUB_TOKEN=None).stderr
        assert "although the link is to" in preview(link).stderr
        assert elsewhere.calls == []


@pytest.mark.parametrize(
    ("target", "variables", "status", "message"),
    [
        ("acme/app", {}, 2, "OWNER/REPO#N"),
        ("acme/..#1", {}, 2, "OWNER/REPO#N"),
        ("acme/app#1", {"GITHUB_API_URL": "api"}, 2, "GITHUB_API_URL must be like"),
        ("acme/app#1", {"GITHUB_TOKEN": "two\nlines"}, 2, "Set GITHUB_TOKEN"),
        ("acme/app#1", {"GITHUB_TOKEN": "wrong"}, 1, "GitHub rejects GITHUB_TOKEN"),
        ("acme/app#2", {}, 1, "There is no pull request acme/app#2"),
    ],
)
def test_a_mistake_is_named(pr, preview, target, variables, status, message):
    result = preview(target, **variables)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_rate_limit_says_when_to_come_back(github, pr, preview):
    github.fail(faults.rate_limit(590))
    assert "Try again in 10 min" in preview("acme/app#1").stderr
