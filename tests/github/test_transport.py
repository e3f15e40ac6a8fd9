import pytest
from yarl import URL

from bot.github.app import App
from bot.github.errors import Refused, RetryLater, Throttled
from bot.github.transport import proxy_for
from tests.standin import faults

PASSING_FAULTS = {
    "500": faults.status(500),
    "html": faults.html(),
    "disconnect": faults.disconnect(),
    "lost reply": faults.lost_reply(),
}


@pytest.mark.parametrize("fault", PASSING_FAULTS.values(), ids=PASSING_FAULTS)
async def test_a_read_outlasts_a_passing_fault(github, repo, fault):
    github.fail(fault, "/repos/")
    assert (await repo.details()).full_name == "acme/app"


@pytest.mark.parametrize("fault", PASSING_FAULTS.values(), ids=PASSING_FAULTS)
async def test_a_post_is_never_repeated(github, staged, repo, fault):
    pr = staged.pull()
    failing = github.fail(fault, "POST /comments$", times=None)
    with pytest.raises(RetryLater):
        await repo.create_comment(pr.number, "Hello")
    assert failing.hits == 1


async def test_a_lasting_fault_is_left_to_the_caller_after_three_tries(github, repo):
    failing = github.fail(faults.status(502), "/repos/", times=None)
    with pytest.raises(RetryLater, match="GET /repos/acme/app with 502"):
        await repo.details()
    assert failing.hits == 3


async def test_a_stalled_request_times_out(github, session, staged):
    app = App(session, github.app_id, github.private_key, api_url=github.api_url, timeout=0.1)
    github.fail(faults.gate(), times=None)
    with pytest.raises(RetryLater, match="timed out"):
        await app.registration()


@pytest.mark.parametrize("fault", [faults.html(200), faults.status(200, "Not a repository"), faults.reply([])])
async def test_a_success_that_makes_no_sense_is_worth_a_later_try(github, repo, fault):
    github.fail(fault, "/repos/")
    with pytest.raises(RetryLater, match="GitHub's reply") as raised:
        await repo.details()
    assert "Repository" not in str(raised.value)


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize(
    ("limit", "seconds"),
    [
        (lambda status: faults.rate_limit(900, status), 900),
        (lambda status: faults.secondary_limit(30, status), 30),
        (lambda status: faults.secondary_limit(None, status), 60),
    ],
    ids=["primary", "secondary", "secondary without Retry-After"],
)
async def test_a_rate_limit_is_respected_without_another_request(github, repo, limit, seconds, status):
    limited = github.fail(limit(status), "/repos/", times=None)
    with pytest.raises(Throttled) as first:
        await repo.details()
    with pytest.raises(Throttled):
        await repo.open_pulls()
    assert first.value.after == pytest.approx(seconds, abs=5)
    assert limited.hits == 1


async def test_one_throttled_installation_does_not_hold_up_another(github, app, staged, repo):
    other = github.repository("other/app")
    staged.installation.remaining = 0
    with pytest.raises(Throttled):
        await repo.details()
    assert (await app.client(other.installation.id).repo("other/app").details()).id == other.id


async def test_the_reserve_is_left_to_urgent_work(staged, repo):
    staged.installation.remaining = 1000
    await repo.details()
    with pytest.raises(Throttled, match="999"):
        await repo.client.keeping(0.5).repo("acme/app").details()
    assert await repo.open_pulls() == []


async def test_an_unchanged_resource_costs_no_quota_and_a_changed_one_is_seen(github, staged, repo):
    pr = staged.pull()
    assert await repo.pull(pr.number) == await repo.pull(pr.number)
    assert github.quota_used == 1
    sha = pr.push()
    assert (await repo.pull(pr.number)).head.sha == sha


async def test_a_new_page_is_seen_behind_a_full_unchanged_one(staged, repo):
    pr = staged.pull()
    for number in range(100):
        pr.comment(str(number))
    await repo.comments(pr.number)
    pr.comment("One more")
    assert (await repo.comments(pr.number))[-1].body == "One more"


async def test_a_post_to_a_renamed_repository_stays_a_post(staged, repo):
    pr = staged.pull()
    staged.rename("renamed")
    await repo.create_comment(pr.number, "Hello")
    assert [comment.body for comment in pr.comments] == ["Hello"]


async def test_the_token_follows_no_redirect_to_another_server(github, repo):
    github.fail(faults.redirect(f"{github.jenkins.url}/elsewhere"), "/repos/")
    with pytest.raises(Refused, match="redirected"):
        await repo.details()
    assert github.jenkins.requests == []


async def test_calls_are_observed_without_a_repositorys_name(github, session, staged):
    calls = []
    app = App(session, github.app_id, github.private_key, api_url=github.api_url, observe=calls.append)
    await app.client(staged.installation.id).repo("acme/app").details()
    assert calls[-1][:4] == (staged.installation.id, "GET", "/repos/{owner}/{repo}", 200)
    assert calls[-1].quota.remaining == 4999


@pytest.mark.parametrize(
    ("url", "proxy"),
    [
        ("https://api.github.example/app", "http://proxy.example:3128"),
        ("https://ci.corp.example/job", None),
        ("https://localhost:8443/app", None),
    ],
)
def test_the_environment_chooses_the_proxy(monkeypatch, url, proxy):
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    monkeypatch.setenv("no_proxy", ".corp.example")
    assert proxy_for(URL(url)) == proxy
