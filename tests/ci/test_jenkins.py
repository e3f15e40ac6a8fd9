import io

import pytest
from pydantic import ValidationError

from bot.ci.jenkins.server import JenkinsServer, JenkinsServers
from bot.github.errors import LogUnavailable
from tests.standin import faults

ROOT = "https://ci.example/jenkins"
LISTED = JenkinsServer(url=ROOT, repositories=("acme/*",))


@pytest.fixture
def fetch(github, session):
    async def fetch(details_url, repository="acme/app", token=github.jenkins.token):
        server = JenkinsServer(url=github.jenkins.url, user=github.jenkins.user, token=token, repositories=("acme/*",))
        file = io.BytesIO()
        await JenkinsServers(session, [server]).download_console(details_url, repository, file, limit=1000)
        return file.read()

    return fetch


@pytest.fixture
def build(github):
    return github.jenkins.build("app/PR-1", 7, "The console\n")


@pytest.mark.parametrize(
    ("page", "build"),
    [
        ("job/app/7/", "job/app/7"),
        ("job/app/job/PR-1/7/display/redirect?page=tests", "job/app/job/PR-1/7"),
        ("view/all/job/app/view/change-requests/job/PR-1/7/console", "job/app/job/PR-1/7"),
        ("job/app/job/fix%252Ftax/7/", "job/app/job/fix%252Ftax/7"),
        ("job/app/7/doDelete", "job/app/7"),
        ("blue/organizations/jenkins/team%2Fapp/detail/PR-1/7/pipeline", "job/team/job/app/job/PR-1/7"),
        ("blue/organizations/jenkins/app/detail/app/7/", "job/app/7"),
    ],
)
def test_any_page_of_a_build_leads_to_its_console(page, build):
    assert str(LISTED.console_url(f"{ROOT}/{page}", "Acme/App")) == f"{ROOT}/{build}/consoleText"


@pytest.mark.parametrize(
    "details_url",
    [
        "",
        "https://[",
        "https://other.example/jenkins/job/app/7/",
        "https://ci.example.other.example/jenkins/job/app/7/",
        "https://ci.example@other.example/jenkins/job/app/7/",
        "https://ci.example:8443/jenkins/job/app/7/",
        "http://ci.example/jenkins/job/app/7/",
        "https://ci.example/jenkins-2/job/app/7/",
        f"{ROOT}/script",
        f"{ROOT}/job/../7/",
        f"{ROOT}/job/%2e%2e/7/",
        f"{ROOT}/job/..%252F..%252Fscript/7/",
        f"{ROOT}/job/..;/7/",
    ],
)
def test_no_other_address_leads_anywhere(details_url):
    assert LISTED.console_url(details_url, "acme/app") is None


async def test_the_console_is_fetched_with_the_operators_credentials(fetch, build):
    assert await fetch(build) == b"The console\n"


async def test_a_repository_that_is_not_listed_causes_no_request(github, fetch, build):
    with pytest.raises(LogUnavailable, match="listed"):
        await fetch(build, repository="stranger/app")
    assert github.jenkins.requests == []


async def test_no_redirect_leaves_the_server(github, fetch, build):
    github.jenkins.fail(faults.redirect(f"{github.storage.url}/job/app/7/consoleText"))
    with pytest.raises(LogUnavailable, match="another server"):
        await fetch(build)
    assert github.storage.requests == []


async def test_a_redirect_within_the_server_is_followed(github, fetch, build):
    github.jenkins.build("renamed", 7, "Moved\n")
    github.jenkins.fail(faults.redirect("/job/renamed/7/consoleText"))
    assert await fetch(build) == b"Moved\n"


async def test_wrong_credentials_are_tried_once(github, fetch, build):
    with pytest.raises(LogUnavailable, match="refused"):
        await fetch(build, token="wrong")
    assert len(github.jenkins.requests) == 1


@pytest.mark.parametrize("url", ["ci.example", "ftp://ci.example", "https://me:hunter2@ci.example"])
def test_a_servers_address_must_be_plain(url):
    with pytest.raises(ValidationError, match="must be like") as fault:
        JenkinsServer(url=url, repositories=("acme/*",))
    assert "hunter2" not in str(fault.value)
