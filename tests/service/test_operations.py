"""What an operator sees, and what nobody may see."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.review.scenes import KEY_ERROR, failing_pull
from tests.service.scenes import fail, only_comment, traceback_log
from tests.standin import actions_log, faults

LEAKED = "ghp_" + "a1B2" * 9


def test_the_log_follows_a_delivery_to_its_comment(github, server):
    pr = github.repository("acme/app").pull()
    fail(pr)
    server.settle()
    [record] = server.logged("reviewed", wrote=True)
    assert (record["repository"], record["pr"], record["shows"]) == ("acme/app", pr.number, "red")
    assert server.logged("event queued", delivery=record["delivery"], repository="acme/app")


def test_metrics_tell_much_and_name_nothing_private(github, server):
    config = "rules: [{id: hush, contains: hushed up, category: hush-hush, title: Hush}]"
    repo = github.repository("hush/hush-app", private=True, files={".github/whyred.yml": config})
    pr = repo.pull()
    run = pr.run()
    run.job("a").fail(actions_log("it was hushed up"))
    run.job("b").fail(actions_log("the frobnicator is unhappy"))
    server.settle()
    assert server.metric("whyred_diagnoses_total", category="custom") == 1
    assert server.metric("whyred_diagnoses_total", category="unknown") == 1
    assert server.metric("whyred_diagnoses_unknown_ratio") == 0.5
    assert server.metric("whyred_event_to_comment_seconds_count") == pr.writes
    assert server.metric("whyred_api_calls_total") == len(github.calls)
    remaining = server.metric("whyred_api_quota_remaining", installation=str(repo.installation.id))
    assert repo.installation.remaining <= remaining < 5000
    assert "hush" not in server.get("/metrics")[1]


def test_metrics_show_a_queue_that_nobody_works_on(github, start_server):
    server = start_server("serve", "--no-worker")
    before = server.metric("whyred_queue_depth")
    github.repository().pull()
    github.flush()
    assert server.metric("whyred_queue_depth") == before + 1
    assert server.metric("whyred_queue_age_seconds") > 0


def test_no_secret_and_no_raw_log_is_logged_or_kept(github, start_server, tmp_path):
    (tmp_path / "spool").mkdir()
    server = start_server(WHYRED_LOG_LEVEL="debug", TMPDIR=tmp_path / "spool")
    github.storage.fail(faults.disconnect(), times=5)
    github.fail(faults.status(500, f"Oops {LEAKED} {github.webhook_secret}"), "POST /comments$")
    pr = github.repository().pull()
    filler = "a line that is no evidence\n" + "ok\n" * 100
    pr.run().job().fail(filler + traceback_log(f"ValueError: bad token {LEAKED}"))
    server.settle()
    assert "ValueError: bad token" in only_comment(pr)
    assert server.logged("Oops")
    server.kill()
    everything = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    key_line = github.private_key.splitlines()[1]
    for secret in (LEAKED, github.webhook_secret, key_line, *github.tokens, github.storage.url, "is no evidence"):
        assert secret.encode() not in everything
    assert list((tmp_path / "spool").iterdir()) == []


def test_a_kill_during_a_download_leaves_no_file(github, start_server, tmp_path):
    (tmp_path / "spool").mkdir()
    server = start_server(TMPDIR=tmp_path / "spool")
    resuming = faults.gate()
    github.storage.fail(faults.cut(300))
    github.storage.fail(resuming)
    fail(github.repository().pull())
    github.wait_until(lambda: resuming.reached)
    server.kill()
    assert list((tmp_path / "spool").iterdir()) == []


def test_a_log_over_the_limit_keeps_its_end(github, start_server):
    start_server(WHYRED_MAX_LOG_BYTES="10KB")
    pr = github.repository().pull()
    pr.run().job().fail("filler\n" * 100_000 + traceback_log("KeyError: 'NL'"))
    assert "10 kB" in pr.wait_for_comment("KeyError").replace("KB", "kB")


def test_one_repositorys_slow_rules_do_not_hold_up_another(github, start_server):
    server = start_server(WHYRED_RULE_SECONDS="200", WHYRED_PROCESSES="2")
    config = "rules: [{id: slow, match: '(?:.{0,30}[ab]){30}c', title: Slow}]"
    slow = github.repository("acme/slow", files={".github/whyred.yml": config}).pull()
    run = slow.run()
    lines = "\n".join(f"{number * 2654435761:0200b}".translate({48: "a", 49: "x"}) + "c" for number in range(50_000))
    for number in range(8):
        run.job(f"job {number}").fail(actions_log(lines) if number == 0 else run["job 0"].log)
    github.wait_until(lambda: len(github.downloads) >= 4)
    quick = github.repository("acme/quick").pull()
    fail(quick)
    quick.wait_for_comment("KeyError")
    assert not server.logged("reviewed", repository="acme/slow")


def test_installations_share_no_cache(github, server):
    pulls = [github.repository(name, private=True).pull() for name in ("one/app", "two/app")]
    for pr in pulls:
        fail(pr, f"KeyError: '{pr.repo.owner}'")
    server.settle()
    for pr in pulls:
        assert f"KeyError: '{pr.repo.owner}'" in only_comment(pr)
        callers = {call.installation_id for call in github.calls if pr.repo.full_name in call.path}
        assert callers == {pr.repo.installation.id}


def repositories_in(server):
    """The ids in every table that has any."""
    with closing(sqlite3.connect(server.directory / "whyred.db")) as database:
        holding = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'repository_id'"
        tables = [name for (name,) in database.execute(holding)]
        return {found for table in tables for (found,) in database.execute(f"SELECT repository_id FROM {table}")}


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("whole", [True, False])
def test_uninstalling_deletes_a_repositorys_data(github, server, whole, announced):
    leaving, sibling, other = (github.repository(name) for name in ("acme/leaving", "acme/sibling", "other/app"))
    for repo in (leaving, sibling, other):
        fail(repo.pull(), f"KeyError: 'only in {repo.name}'").run.finish()
    server.settle()
    assert repositories_in(server) == {leaving.id, sibling.id, other.id}
    with github.holding() as events:
        leaving.installation.remove() if whole else leaving.installation.remove_repository(leaving)
    if announced:
        github.deliver(events[0])
        server.settle()
    else:
        server.restart()
    assert repositories_in(server) == ({other.id} if whole else {sibling.id, other.id})
    assert not any(b"only in leaving" in file.read_bytes() for file in server.directory.glob("whyred.db*"))


def test_a_port_in_use_is_explained(server, new_server):
    second = new_server(PORT=server.port, DATABASE_URL="sqlite:///second.db").spawn()
    assert second.process.wait(60) == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.output


def test_a_missing_secret_stops_the_start(new_server):
    server = new_server(GITHUB_WEBHOOK_SECRET=None).spawn()
    assert server.process.wait(60) == 1
    assert "GITHUB_WEBHOOK_SECRET is not set" in server.output


def test_a_worker_needs_credentials(new_server):
    worker = new_server("worker", credentials=False).spawn()
    assert worker.process.wait(60) == 1
    assert "A worker needs GITHUB_APP_ID" in worker.output


def test_a_misspelt_setting_is_pointed_out(start_server, tmp_path):
    (tmp_path / ".env").write_text("WHYRED_DRYRUN=1\n")
    server = start_server(WHYRED_PORT="1")
    warned = {record["variable"]: record.get("did_you_mean") for record in server.logged("no such setting")}
    assert warned.keys() == {"WHYRED_DRYRUN", "WHYRED_PORT"}
    assert warned["WHYRED_DRYRUN"] == "WHYRED_DRY_RUN"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_log_that_does_not_fit_on_the_disk_blocks_no_other(github, server):
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (10_000_000, 10_000_000))
    pr = github.repository().pull()
    fail(pr).run.job("huge").fail("filler\n" * 2_000_000)
    server.settle()
    assert "KeyError" in only_comment(pr)
    assert "no room on its disk" in only_comment(pr)


def test_a_log_that_cannot_be_written_does_not_stop_the_server(github, new_server):
    server = new_server()
    server.output_file.symlink_to("/dev/full")
    server.start()
    assert failing_pull(github.repository("acme/app")).wait_for_comment(KEY_ERROR)
    server.output_file.unlink()
    server.output_file.touch()
