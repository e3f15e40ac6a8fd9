import re

import pytest

from tests.standin import actions_log, faults, hosted
from tests.standin.accounts import key_pair
from tests.standin.webhooks import Delivery, Event


@pytest.fixture
def installation(github):
    """Of an App in good health."""
    github.webhook_url = f"{github.web_url}/webhook"
    answered(github, 202)
    return github.repository("acme/app").installation


@pytest.fixture
def doctor(github, installation, run):
    """Gives what is not ok, as {"grade Subject": "finding and remedy"}."""

    def doctor(**variables):
        result = run("doctor", **github.environment() | variables)
        findings = re.findall(r"^(fault|warning) +(\w+) +(.*(?:\n {5}.*)?)", result.stdout, re.MULTILINE)
        assert result.exit_code == any(grade == "fault" for grade, _, _ in findings)
        assert github.webhook_secret not in result.stdout
        return {f"{grade} {subject}": text for grade, subject, text in findings}

    return doctor


def answered(github, *statuses, event="status"):
    github.deliveries += [Delivery(github.new_id(), Event(event, {}), status, False) for status in statuses]


def test_a_running_deployment_is_found_healthy_and_left_alone(github, server, run):
    github.repository("acme/app").pull()
    server.settle()
    del github.calls[:]
    result = run("doctor", **github.environment())
    subjects = ["Database", "App", "Permissions", "Events", "Webhook", "Installations", "Deliveries"]
    assert re.findall(r"^ok +(\w+)", result.stdout, re.MULTILINE) == subjects
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "No faults.")
    assert {call.method for call in github.calls} == {"GET"}


def test_a_wrong_webhook_secret_is_found_and_mending_it_loses_nothing(github, start_server, run):
    server = start_server(GITHUB_WEBHOOK_SECRET="another")
    pr = github.repository("acme/app").pull()
    pr.run().job().fail(actions_log("KeyError: 'NL'"))
    server.settle()
    assert "GITHUB_WEBHOOK_SECRET differs" in run("doctor", **github.environment()).stdout
    assert pr.bot_comments == []
    server.environment |= github.environment()
    server.restart()
    assert pr.wait_for_comment("KeyError")


def test_it_reads_an_env_file_and_warns_if_others_can_too(github, installation, run, tmp_path):
    (tmp_path / ".env").write_text("".join(f'{name}="{value}"\n' for name, value in github.environment().items()))
    (tmp_path / ".env").chmod(0o644)
    result = run("doctor")
    assert (result.exit_code, "chmod 600 .env" in result.stdout) == (0, True)
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_without_credentials_it_points_to_set_up(run):
    result = run("doctor")
    assert (result.exit_code, "whyred serve" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("variables", "finding", "advice"),
    [
        ({"GITHUB_PRIVATE_KEY": "key.pem"}, "fault Settings", "belongs in GITHUB_PRIVATE_KEY_PATH"),
        ({"GITHUB_WEBHOOK_SECRET": None}, "fault Settings", "GITHUB_WEBHOOK_SECRET is not set"),
        ({"GITHUB_PRIVATE_KEY": key_pair("other")[0]}, "fault App", "are of one App"),
        ({"GITHUB_APP_ID": "1"}, "fault App", "Check GITHUB_APP_ID"),
        ({"DATABASE_URL": "sqlite:///absent/whyred.db"}, "fault Database", "no such directory"),
        ({"DATABASE_URL": "mysql:///whyred"}, "fault Database", "must look like"),
        ({"WHYRED_DRYRUN": "1"}, "warning Settings", "Did you mean WHYRED_DRY_RUN?"),
        ({"WHYRED_COLOUR": "1"}, "warning Settings", "WHYRED_COLOUR means nothing"),
        ({"WHYRED_DRY_RUN": "1"}, "warning Settings", "dry run"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_setting_is_named(doctor, variables, finding, advice):
    findings = doctor(**variables)
    assert list(findings) == [finding]
    assert advice in findings[finding]


def test_an_unreachable_github_is_a_fault(github, doctor):
    github.fail(faults.disconnect(), times=None)
    assert f"can reach {github.api_url}" in doctor()["fault App"]


def test_missing_and_needless_permissions_and_missing_events(github, installation, doctor):
    github.app.permissions |= {"pull_requests": "read", "contents": "write"}
    github.app.events.remove("workflow_job")
    installation.permissions = dict(github.app.permissions)
    findings = doctor()
    assert "lacks pull_requests: write\n" in findings["fault Permissions"]
    assert f"{github.web_url}/organizations/acme/settings/apps/whyred/permissions" in findings["fault Permissions"]
    assert "no use for contents: write\n" in findings["warning Permissions"]
    assert "not told of workflow_job\n" in findings["fault Events"]


def test_permissions_that_an_installation_has_yet_to_accept(github, installation, doctor):
    github.app.permissions["actions"] = "write"
    assert "acme has not granted actions: write" in doctor()["warning Installations"]
    del installation.permissions["statuses"]
    assert "must accept" in doctor()["fault Installations"]


def test_a_suspended_installation_and_none_at_all(github, installation, doctor):
    installation.suspended_at = github.now()
    assert "acme is suspended" in doctor()["warning Installations"]
    github.installations.clear()
    assert "/apps/whyred/installations/new" in doctor()["fault Installations"]


def test_a_webhook_with_the_wrong_path_no_secret_or_no_url(github, doctor):
    github.webhook_url = f"{github.web_url}/?key=hunter2"
    assert doctor()["warning Webhook"].startswith(f"{github.web_url}/ does not end in /webhook")
    github.fail(faults.reply({"url": f"{github.web_url}/webhook"}), "/hook/config")
    assert "no secret" in doctor()["fault Webhook"]
    github.fail(faults.status(404, "Not Found"), "/hook/config")
    assert "no webhook URL" in doctor()["fault Webhook"]


@pytest.mark.parametrize(
    ("statuses", "finding", "advice"),
    [
        ([], "warning Deliveries", "none in the last 3 days"),
        ([502, 202], "warning Deliveries", "arrive again"),
        ([202, 0], "fault Deliveries", "server is running"),
        ([301], "fault Deliveries", "follows no redirect"),
        ([404], "fault Deliveries", "/webhook"),
    ],
)
def test_deliveries_are_judged_by_the_newest(github, doctor, statuses, finding, advice):
    github.deliveries.clear()
    answered(github, *statuses)
    assert advice in doctor()[finding]


def test_the_ping_that_came_during_set_up_is_no_fault(github, doctor):
    answered(github, 503, event="ping")
    assert doctor() == {}


def test_a_database_is_described_before_and_after_the_server_has_migrated_it(github, start_server, run, database_url):
    variables = github.environment() | {"DATABASE_URL": database_url}
    assert "which the server will" in run("doctor", **variables).stdout
    start_server(DATABASE_URL=database_url)
    assert re.search("^ok +Database .* up to date$", run("doctor", **variables).stdout, re.MULTILINE)


@pytest.mark.parametrize("kind", [hosted.Buildkite, hosted.CircleCi, hosted.Azure])
def test_another_cis_token_is_tried(github, doctor, kind):
    ci = kind(github)
    settings = ci.environment("acme/app=acme/shop")
    assert doctor(**settings) == {}
    ci.token = "another"
    [finding] = doctor(**settings).values()
    assert "refused whyred's token" in finding
    ci.fail(faults.status(404))
    [finding] = doctor(**settings).values()
    assert "the token could not be tried" in finding
