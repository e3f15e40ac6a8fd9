from datetime import timedelta

import pytest

from bot.ci.posted import posted_checks
from bot.ci.subject import Subject
from bot.github.errors import NotFound, Refused, RetryLater, ThreadClosed, UnreadableFile
from bot.github.webhooks import CommitEvent, parse_event
from tests.standin import faults


async def numbers_found(repo, event):
    pulls = await repo.pulls_for_commit(event.sha, numbers=event.numbers, head=event.head, run_id=event.run_id)
    return [pull.number for pull in pulls]


def commit_events(github):
    """The last of each kind."""
    parsed = {event.name: parse_event(event.name, event.payload) for event in github.events}
    return {name: event for name, event in parsed.items() if isinstance(event, CommitEvent)}


def fail_in_every_way(pr):
    run = pr.run()
    run.job().fail()
    run.finish()
    pr.check()
    pr.status("ci", "failure")


@pytest.mark.parametrize("fork", [False, True])
async def test_every_kind_of_event_leads_to_its_pull_request(github, staged, repo, fork):
    staged.pull()
    pr = staged.pull("bob", fork=fork, branch="fix/#1&state=all")
    fail_in_every_way(pr)
    events = commit_events(github)
    assert len(events) == 6
    for name, event in events.items():
        assert await numbers_found(repo, event) == [pr.number], name


async def test_a_commit_may_be_in_several_pull_requests(github, staged, repo):
    first = staged.pull()
    second = staged.pull(sha=first.sha, base="release")
    fail_in_every_way(first)
    for name, event in commit_events(github).items():
        assert await numbers_found(repo, event) == [first.number, second.number], name


@pytest.mark.parametrize("change", ["push", "close"])
async def test_a_commit_that_is_no_open_pull_requests_head_leads_nowhere(github, staged, repo, change):
    pr = staged.pull()
    fail_in_every_way(pr)
    events = commit_events(github)
    getattr(pr, change)()
    for name, event in events.items():
        assert await numbers_found(repo, event) == [], name


async def test_a_pull_request_is_found_beyond_the_first_page(staged, repo):
    own, forked = staged.pull(), staged.pull("bob", fork=True)
    for _ in range(100):
        staged.pull()
    for pr in (own, forked):
        assert [pull.number for pull in await repo.pulls_for_commit(pr.sha)] == [pr.number]


async def test_open_pulls_can_be_limited_to_recent_ones(github, staged, repo):
    old, recent = staged.pull(), staged.pull()
    old.updated_at -= timedelta(days=30)
    pulls = await repo.open_pulls(updated_since=github.now() - timedelta(days=1))
    assert [pull.number for pull in pulls] == [recent.number]


async def test_every_page_of_jobs_is_read(staged, repo):
    run = staged.run()
    names = [run.job(f"shard {number}").name for number in range(205)]
    assert [job.name for job in await repo.jobs(run.id)] == names


async def test_a_branchs_runs_are_its_own_newest_first(github, staged, repo):
    push, nightly = staged.run().finish(), staged.run(event="schedule").finish()
    staged.pull("bob", fork=True, branch="main").run(event="push").finish()
    staged.run(event="workflow_dispatch").finish()
    unfinished = staged.run()
    cutoff = github.now()
    staged.run().finish()
    runs = await repo.branch_runs("main", workflow_id=push.workflow_id, created_before=cutoff)
    assert [run.id for run in runs] == [unfinished.id, nightly.id, push.id]


async def test_posted_checks_leave_out_actions_and_replaced_ones(staged, repo):
    pr = staged.pull()
    pr.run().job().fail()
    pr.check("Jenkins", "failure")
    rebuilt = pr.check("Jenkins", "success")
    checks = await posted_checks(repo, Subject.of_pull(await repo.pull(pr.number)), await repo.check_suites(pr.sha))
    assert [check.origin.id for check in checks] == [rebuilt.id]


async def test_a_file_comes_from_the_default_branch_unless_another_is_named(staged, repo):
    staged.commit({"a b/#c?.yml": "main"})
    pr = staged.pull(files={"a b/#c?.yml": "changed"})
    assert await repo.file("a b/#c?.yml") == b"main"
    assert await repo.file("a b/#c?.yml", ref=pr.sha) == b"changed"


async def test_only_a_404_means_that_there_is_no_file(github, repo):
    assert await repo.file("absent.yml") is None
    github.fail(faults.status(500), "/contents/", times=None)
    with pytest.raises(RetryLater):
        await repo.file("absent.yml")


@pytest.mark.parametrize(("path", "reason"), [("folder", "not a file"), ("folder/large", "larger than 1 MB")])
async def test_a_folder_or_a_huge_file_is_unreadable(staged, repo, path, reason):
    staged.commit({"folder/large": "x" * 2_000_000})
    with pytest.raises(UnreadableFile, match=reason):
        await repo.file(path)


async def test_a_tree_holds_files_only(staged, repo):
    assert (await repo.tree(staged.commit({"a/b/c.py": ""}))).paths == {"a/b/c.py"}


@pytest.mark.parametrize(("level", "can"), [("admin", True), ("write", True), ("read", False), ("none", False)])
async def test_who_can_write(staged, repo, level, can):
    staged.collaborators["bob"] = level
    assert await repo.can_write("bob") is can


@pytest.mark.parametrize("closure", ["locked", "archived"])
async def test_a_locked_or_archived_thread_is_closed(staged, repo, closure):
    pr = staged.pull()
    pr.locked, staged.archived = closure == "locked", closure == "archived"
    with pytest.raises(ThreadClosed, match=closure):
        await repo.create_comment(pr.number, "Hello")


async def test_a_comment_over_the_limit_is_refused_in_githubs_words(staged, repo):
    with pytest.raises(Refused, match="Body is too long"):
        await repo.create_comment(staged.pull().number, "x" * 65_537)


async def test_a_deleted_comment_can_be_deleted_again_but_not_edited(staged, repo):
    pr = staged.pull()
    comment = await repo.create_comment(pr.number, "Hello")
    await repo.delete_comment(comment.id)
    await repo.delete_comment(comment.id)
    with pytest.raises(NotFound):
        await repo.edit_comment(comment.id, "Goodbye")


async def test_a_reaction_is_new_only_once(staged, repo):
    command = staged.pull().comment("/whyred refresh")
    assert [await repo.react(command.id, "+1") for _ in range(2)] == [True, False]
