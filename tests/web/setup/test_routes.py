"""/setup on the real server, in a real browser. Each test leaves its screenshots in its tmp_path."""

import asyncio
import html
import re
import stat

import pytest
from playwright.async_api import expect
from yarl import URL

from bot.github.keys import read_private_key
from bot.github.manifest import Manifest
from bot.github.transport import TIMEOUT_SECONDS, open_session
from tests.browser import open_page
from tests.standin import StandIn, actions_log, faults

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture
def unclaimed(start_server):
    return start_server(credentials=False)


def link_of(server):
    return URL(re.findall(r"http://\S+/setup\?token=[\w-]+", server.output)[-1])


async def register(page, server):
    """From the filled-in form to GitHub, and back."""
    await page.get_by_role("button", name="Continue").click()
    await expect(page.get_by_role("button", name="Register on GitHub")).to_be_visible()
    await page.screenshot(path=server.directory / "summary.png")
    await page.get_by_role("button", name="Register on GitHub").click()
    await page.get_by_role("link", name="Create GitHub App").click()


async def fail_a_pull_request(github, name="acme/app"):
    pr = github.repository(name).pull()
    pr.run().job().fail(actions_log("KeyError: 'NL'"))
    return await asyncio.to_thread(pr.wait_for_comment, "KeyError")


async def submit(server, **fields):
    form = {"token": link_of(server).query["token"], "name": "mine", "webhook_url": server.url} | fields
    async with open_session() as session, session.post(f"{server.url}/setup", data=form) as response:
        return response.status, await response.text()


async def way_back_from_github(server, **fields):
    """Does the browser's part up to the last step, whose path it gives."""
    _, summary = await submit(server, **fields)
    action, manifest = map(html.unescape, re.search(r'action="(.+?)">\s*<input [^>]*value="(.+?)"', summary).groups())
    async with open_session() as session, session.post(action, data={"manifest": manifest}) as response:
        return URL(html.unescape(re.search('href="(.+?)"', await response.text())[1])).path_qs


async def test_from_the_printed_link_to_a_first_comment_without_a_restart(github, unclaimed, tmp_path):
    async with open_page(width=1000) as page:
        await page.goto(str(link_of(unclaimed)))
        await page.get_by_label("App name").fill("Acme CI")
        await page.get_by_label("Save them").check()
        await page.screenshot(path=tmp_path / "form.png", full_page=True)
        await register(page, unclaimed)
        install = page.get_by_role("link", name="Install the App")
        await expect(install).to_have_attribute("href", f"{github.web_url}/apps/acme-ci/installations/new")
        await page.screenshot(path=tmp_path / "done.png")
        assert github.webhook_secret not in await page.content()

        await page.goto(str(link_of(unclaimed)))
        await expect(page.get_by_role("heading")).to_have_text("Set-up is closed")

    shipped = Manifest.shipped()
    assert (github.app.owner, github.app.permissions) == ("alice", shipped.default_permissions)
    assert github.app.events == list(shipped.default_events)
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    assert await fail_a_pull_request(github)
    assert github.webhook_secret not in unclaimed.output

    unclaimed.restart()
    assert await fail_a_pull_request(github, "acme/other")
    assert unclaimed.get(link_of(unclaimed).path_qs)[0] == 404


async def test_an_enterprise_organisation_with_reruns_and_a_disk_that_does_not_last(github, start_server, tmp_path):
    (tmp_path / ".env").write_text(f"GITHUB_API_URL={github.api_url}\n")
    server = start_server(credentials=False, GITHUB_API_URL=None, DYNO="web.1")
    with StandIn(enterprise=True) as enterprise:
        async with open_page(color_scheme="dark", width=1000) as page:
            await page.goto(str(link_of(server)))
            await expect(page.get_by_label("Show them")).to_be_checked()
            await page.get_by_label("Organisation").fill("acme")
            await page.get_by_label("GitHub", exact=True).fill(enterprise.web_url)
            await page.get_by_label("re-run failed jobs").check()
            await register(page, server)
            shown = await page.get_by_label("Credentials").input_value()
            await page.screenshot(path=tmp_path / "shown.png")
            await page.context.grant_permissions(["clipboard-read"])
            await page.get_by_role("button", name="Copy").click()
            assert await page.evaluate("navigator.clipboard.readText()") == shown

        variables = dict(line.split("=", 1) for line in shown.splitlines())
        variables["GITHUB_PRIVATE_KEY"] = read_private_key(variables["GITHUB_PRIVATE_KEY"])
        assert variables == enterprise.environment()
        assert (enterprise.app.owner, enterprise.app.permissions["actions"]) == ("acme", "write")
        assert "GITHUB_APP_ID" not in (tmp_path / ".env").read_text()
        assert await fail_a_pull_request(enterprise)
    assert github.calls == []


async def test_a_faulty_field_is_explained_and_the_rest_are_kept(unclaimed, tmp_path):
    async with open_page(width=390, height=800) as page:
        await page.goto(str(link_of(unclaimed)))
        await page.get_by_label("App name").fill('<b>"mine"')
        await page.get_by_label("re-run failed jobs").check()
        await page.get_by_label("Organisation").fill("Acme Inc.")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("alert")).to_contain_text("acme for github.com/acme")
        await expect(page.get_by_label("Organisation")).to_be_focused()
        await expect(page.get_by_label("App name")).to_have_value('<b>"mine"')
        await expect(page.get_by_label("re-run failed jobs")).to_be_checked()
        await page.screenshot(path=tmp_path / "fault.png", full_page=True)


async def test_a_path_that_the_server_lacks_is_kept_only_for_a_relay(unclaimed):
    async with open_page(width=400, height=600) as page:
        await page.goto(str(link_of(unclaimed)))
        await page.get_by_label("Webhook URL").fill("https://relay.example/abc")
        await page.get_by_role("button", name="Continue").click()
        await expect(page.get_by_role("alert")).to_contain_text("no webhooks at /abc")
        await expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
        await page.get_by_label("Keep this path").check()
        await page.get_by_role("button", name="Continue").click()
        await expect(page.get_by_role("cell", name="https://relay.example/abc")).to_be_visible()


async def test_back_from_github_shows_each_page_again_even_on_a_phone(unclaimed, tmp_path):
    organization = "a" * 39
    async with open_page(width=400, height=800) as page:
        await page.goto(str(link_of(unclaimed)))
        await page.get_by_label("App name").fill("W" * 34)
        await page.get_by_label("Organisation").fill(f"github.com/{organization}")
        await page.get_by_role("button", name="Continue").click()
        await page.get_by_role("button", name="Register on GitHub").click()
        await expect(page.get_by_role("link", name="Create GitHub App")).to_be_visible()

        await page.go_back()
        await expect(page.get_by_role("cell", name=organization)).to_be_visible()
        await page.screenshot(path=tmp_path / "narrow.png", full_page=True)
        assert await page.evaluate("document.documentElement.scrollWidth") == 400
        await page.go_back()
        await expect(page.get_by_label("App name")).to_have_value("W" * 34)


async def test_a_passer_by_cannot_claim_the_server(github, unclaimed):
    token = link_of(unclaimed).query["token"]
    way_back = URL(await way_back_from_github(unclaimed))
    code = way_back.query["code"]
    answers = [
        *(unclaimed.get(f"/setup{query}") for query in ("", "?token=", "?token=wrong", "?token=%C3%A9")),
        unclaimed.get(f"/setup/summary?state={way_back.query['state']}"),
        await submit(unclaimed, token="wrong"),
        unclaimed.request("POST", "/setup", b"\xff", FORM),
        *(unclaimed.get(f"/setup/callback?code={code}{state}") for state in ("", "&state=wrong")),
    ]
    assert {(status, token in text) for status, text in answers} == {(403, False)}
    assert github.calls == []


def test_each_start_has_a_token_of_its_own(unclaimed):
    first = link_of(unclaimed)
    unclaimed.restart()
    assert [unclaimed.get(link.path_qs)[0] for link in (first, link_of(unclaimed))] == [403, 200]


async def test_of_two_registrations_only_the_first_counts(github, unclaimed):
    ways_back = [await way_back_from_github(unclaimed) for _ in range(2)]
    answers = await asyncio.gather(*(asyncio.to_thread(unclaimed.get, way) for way in ways_back))
    assert sorted(status for status, _ in answers) == [200, 404]
    assert (await submit(unclaimed))[0] == 404


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (faults.status(502), "wait a little"),
        (faults.disconnect(), "HTTPS_PROXY"),
        (faults.secondary_limit(retry_after=90), "in 2 min"),
        (faults.status(403, "Your address is not allowed"), "IP allow list"),
        (faults.redirect("http://localhost/sign-in"), "sign-in page"),
        (faults.reply({"hello": "proxy"}), "did not hold an App"),
    ],
)
async def test_if_the_last_step_fails_it_advises_and_can_be_repeated(github, unclaimed, fault, advice):
    way_back = await way_back_from_github(unclaimed, organization="acme")
    github.fail(fault, "/conversions")
    status, text = unclaimed.get(way_back)
    assert status == 502
    for wanted in (advice, "Try again", f"{github.web_url}/organizations/acme/settings/apps"):
        assert wanted in text
    assert not re.search(f"POST|[Cc]onversion|{URL(way_back).query['code']}", text)
    assert "mine is registered" in unclaimed.get(way_back)[1]


async def test_a_slow_github_is_waited_out(github, unclaimed):
    way_back = await way_back_from_github(unclaimed, credentials="show")
    github.fail(faults.late_reply(TIMEOUT_SECONDS + 1), "/conversions")
    async with open_page() as page:
        await page.goto(unclaimed.url + way_back)
        await expect(page.get_by_role("heading")).to_have_text("Waiting for GitHub")
        await expect(page.get_by_label("Credentials")).to_have_value(re.compile(github.webhook_secret))


async def test_a_second_press_while_github_is_slow_gets_the_credentials_too(github, unclaimed):
    way_back = await way_back_from_github(unclaimed, credentials="show")
    github.fail(faults.late_reply(0.3), "/conversions")
    first, second = await asyncio.gather(*(asyncio.to_thread(unclaimed.get, way_back) for _ in range(2)))
    assert first == second == unclaimed.get(way_back)
    assert github.webhook_secret in second[1]
    for guessed in ("state", "code"):
        assert unclaimed.get(str(URL(way_back).update_query({guessed: "wrong"})))[0] == 404


async def test_an_expired_code_leads_back_to_the_form_as_it_was_filled_in(github, unclaimed):
    way_back = await way_back_from_github(unclaimed, organization="acme", may_rerun="on", credentials="show")
    github.unconverted.clear()
    text = unclaimed.get(way_back)[1]
    assert "over an hour old" in text
    assert f'href="{link_of(unclaimed).path_qs}"' in text
    form = unclaimed.get(link_of(unclaimed).path_qs)[1]
    for choice in ('value="mine"', 'value="acme"', '"may_rerun" checked', '"show" checked'):
        assert choice in form


async def test_credentials_that_cannot_be_saved_are_shown(github, unclaimed, tmp_path):
    (tmp_path / ".env").mkdir()
    text = unclaimed.get(await way_back_from_github(unclaimed))[1]
    assert "could not be saved" in text
    assert github.webhook_secret in text


async def test_an_existing_env_file_keeps_its_lines_and_becomes_private(github, start_server, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text("# Mine\nGITHUB_APP_ID=\nWHYRED_PLAYGROUND=1")
    env_file.chmod(0o644)
    server = start_server(credentials=False)
    server.get(await way_back_from_github(server))
    server.restart()
    assert [server.get(path)[0] for path in ("/setup", "/playground")] == [404, 200]
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_the_playground_closes_with_set_up(github, unclaimed):
    assert unclaimed.get("/playground")[0] == 200
    unclaimed.get(await way_back_from_github(unclaimed))
    assert unclaimed.get("/playground")[0] == 404


def test_behind_a_proxy_the_public_address_is_suggested(unclaimed):
    proxied = {"Host": "whyred.example.com", "X-Forwarded-Proto": "https"}
    _, text = unclaimed.request("GET", link_of(unclaimed).path_qs, headers=proxied)
    assert 'value="https://whyred.example.com/webhook"' in text
