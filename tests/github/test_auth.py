import asyncio

import pytest

from bot.github.app import App
from bot.github.client import Client
from bot.github.errors import BadCredentials, InstallationGone, MissingPermission, NotFound, RetryLater
from tests.standin import StandIn, faults
from tests.standin.accounts import key_pair


def tokens_made(github):
    return sum(call.path.endswith("/access_tokens") for call in github.calls)


async def test_concurrent_and_later_calls_share_one_token(github, repo):
    await asyncio.gather(*(repo.details() for _ in range(10)))
    await repo.open_pulls()
    assert tokens_made(github) == 1


async def test_an_expired_token_is_replaced_even_for_a_post(github, staged, repo):
    pr = staged.pull()
    await repo.details()
    staged.installation.expire_tokens()
    await repo.create_comment(pr.number, "Hello")
    assert (tokens_made(github), len(pr.comments)) == (2, 1)


async def test_a_new_token_is_given_time_to_replicate(github, repo):
    github.fail(faults.status(401, "Bad credentials"), "/repos/", times=2)
    assert (await repo.details()).full_name == "acme/app"
    assert tokens_made(github) == 2


async def test_lasting_rejection_of_an_installation_token_is_worth_a_later_try(github, repo):
    github.fail(faults.status(401, "Bad credentials"), "/repos/", times=None)
    with pytest.raises(RetryLater, match="401"):
        await repo.details()


@pytest.mark.parametrize("offset", [-3600, 3600])
async def test_a_wrong_clock_is_corrected_by_githubs(github, app, offset):
    github.clock_offset = offset
    assert (await app.registration()).slug == "whyred"


async def test_another_apps_key_is_named_as_the_fault(github, session):
    app = App(session, github.app_id, key_pair("other")[0], api_url=github.api_url)
    with pytest.raises(BadCredentials, match="id or private key"):
        await app.registration()
    assert len(github.calls) == 1


@pytest.mark.parametrize("has_token", [True, False])
@pytest.mark.parametrize("change", ["suspend", "remove"])
async def test_a_suspended_or_removed_installation_is_gone(staged, repo, change, has_token):
    if has_token:
        await repo.details()
    getattr(staged.installation, change)()
    with pytest.raises(InstallationGone):
        await repo.details()


async def test_a_missing_permission_is_named(staged, repo):
    run = staged.run()
    run.job().fail()
    run.finish()
    assert not await repo.client.may("actions", "write")
    with pytest.raises(MissingPermission) as refusal:
        await repo.rerun_failed_jobs(run.id)
    assert refusal.value.permission == "actions: write"


async def test_a_new_permission_counts_at_once(staged, repo):
    run = staged.run()
    run.job().fail()
    run.finish()
    await repo.details()
    staged.installation.grant(actions="write")
    assert await repo.client.may("actions", "write")
    await repo.rerun_failed_jobs(run.id)
    assert run.attempt == 2


async def test_asking_after_a_missing_permission_keeps_the_cache_valid(github, repo):
    await repo.details()
    assert not await repo.client.may("actions", "write")
    await repo.details()
    assert github.quota_used == 1


async def test_one_installation_never_sees_what_another_fetched(github, app, staged):
    secret = github.repository("rival/secret", private=True)
    await app.client(secret.installation.id).repo("rival/secret").details()
    with pytest.raises(NotFound):
        await app.client(staged.installation.id).repo("rival/secret").details()


async def test_a_persons_token_reads_and_has_no_bot(github, session, staged):
    client = Client.with_token(session, github.token, api_url=github.api_url)
    assert (await client.repo("acme/app").details()).id == staged.id
    assert await client.bot() is None
    with pytest.raises(BadCredentials):
        await Client.with_token(session, "wrong", api_url=github.api_url).repo("acme/app").details()


async def test_enterprise_servers_path_is_kept(session):
    with StandIn(enterprise=True) as github:
        staged = github.repository("acme/app")
        client = App(session, github.app_id, github.private_key, api_url=github.api_url).client(staged.installation.id)
        assert (await client.repo("acme/app").details()).id == staged.id
        assert (await client.bot()).login == "whyred[bot]"
