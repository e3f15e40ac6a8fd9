"""The base is found by what the log names, and never by what a filtered list of runs lacks."""

from datetime import timedelta

import pytest

from tests.review.scenes import NEW, NO_VERDICT, ON_BASE, TAX, failing_pull, finished_run, heading


def push(repo, log, **options):
    repo.commit()
    return finished_run(repo, {"test": log}, **options)


def long_ago(repo):
    return repo.github.now() - timedelta(days=17)


def bury(repo, name="CI"):
    """Other runs push the earlier ones off the first page of the unfiltered list."""
    with repo.github.holding():
        for _ in range(100):
            repo.run(name, branch="elsewhere")


@pytest.mark.parametrize(("then", "now", "verdict"), [(None, TAX, NEW), (TAX, None, ON_BASE)])
def test_a_reused_test_merge_is_judged_by_the_base_that_it_holds(repo, comment_on, then, now, verdict):
    push(repo, then)
    pull = repo.pull()
    log = pull.checking_out(TAX)
    push(repo, now)
    finished_run(pull, {"test": log})
    assert heading(comment_on(pull)) == verdict


def test_the_merge_of_another_commit_names_no_base(repo, comment_on):
    push(repo, TAX)
    log = repo.pull().checking_out(TAX)
    push(repo, None)
    assert heading(comment_on(failing_pull(repo, {"test": log}))) == NEW


@pytest.mark.parametrize(("names_its_base", "is_busy"), [(True, False), (True, True), (False, False), (False, True)])
def test_a_stale_list_of_the_branchs_runs_excuses_nothing(repo, comment_on, names_its_base, is_busy):
    push(repo, TAX, created_at=long_ago(repo))
    repo.unindexed.append(push(repo, None))
    if is_busy:
        bury(repo)
    pull = repo.pull()
    finished_run(pull, {"test": pull.checking_out(TAX) if names_its_base else TAX})
    assert heading(comment_on(pull)) == NEW


def test_no_run_from_before_a_gap_stands_in_for_a_base_that_did_not_run(repo, comment_on):
    push(repo, TAX, created_at=long_ago(repo))
    repo.unindexed.append(push(repo, None))
    bury(repo)
    repo.commit()
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_failed_run_that_the_commits_list_lacks_is_still_reported(app, repo, comment_on, is_busy):
    pull = failing_pull(repo)
    assert heading(comment_on(pull)) == NO_VERDICT
    repo.unindexed += repo.runs.values()
    if is_busy:
        bury(repo, "Other")
    finished_run(pull, {"lint": None}, "Lint")
    assert "1 of 2 checks failed" in heading(comment_on(pull))


def test_a_failure_in_the_queue_that_the_lists_lack_is_still_reported(app, repo, comment_on):
    finished_run(pull := repo.pull(), {"test": None})
    with app.github.lock:
        repo.unindexed.append(pull.enqueue().job("test").fail(TAX).run.finish())
    assert "in the merge queue" in heading(comment_on(pull))


@pytest.mark.parametrize("names_its_base", [True, False])
@pytest.mark.parametrize(
    ("trunk_then", "of_parent", "trunk_now", "verdict"),
    [
        (None, None, TAX, ON_BASE),
        (TAX, TAX, None, NO_VERDICT),
        (None, None, None, NEW),
        (None, TAX, None, ON_BASE.replace("main", "#1")),
    ],
    ids=["trunk broke", "trunk was mended", "all green", "parent broke it"],
)
def test_githubs_own_stack_is_tested_on_a_recent_trunk(
    app, repo, comment_on, names_its_base, trunk_then, of_parent, trunk_now, verdict
):
    push(repo, trunk_then)
    parent = failing_pull(repo, {"test": of_parent})
    push(repo, trunk_now)
    with app.github.lock:
        pull = repo.pull(base=parent.branch)
        pull.stacked_on = parent
    finished_run(pull, {"test": pull.checking_out(TAX) if names_its_base else TAX})
    assert heading(comment_on(pull)) == verdict
