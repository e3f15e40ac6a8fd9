"""The base is the commit that was tested, and a verdict follows what happens to it."""

import pytest

from tests.review.scenes import TAX, failing_pull, finished_run, heading, jenkins_summary
from tests.standin import actions_log

HANGING = actions_log("tests/test_shop.py::test_tax", exit_code=0)


@pytest.fixture
def verdict(comment_on):
    def verdict(pull):
        said = heading(comment_on(pull))
        return "base" if "already failing" in said else "new" if "new in this PR" in said else None

    return verdict


def push(repo, log, **options):
    repo.commit(**options)
    return finished_run(repo, {"test": log}, **options)


def push_and_start(repo, **options):
    repo.commit(**options)
    return repo.run(**options).job("test")


def test_a_job_that_has_ended_counts_while_its_run_goes_on(repo, verdict):
    push(repo, None)
    push_and_start(repo).fail(TAX).run.job("slow")
    assert verdict(failing_pull(repo)) == "base"


@pytest.mark.parametrize(("before", "after", "expected"), [(None, TAX, "base"), (TAX, None, "new")])
def test_the_verdict_waits_for_the_bases_job_and_follows_it(repo, verdict, before, after, expected):
    push(repo, before)
    job = push_and_start(repo)
    pull = failing_pull(repo)
    assert verdict(pull) is None
    job.fail(after) if after else job.succeed()
    assert verdict(pull) == expected


def test_a_job_that_is_not_listed_yet_is_waited_for(repo, verdict):
    push(repo, None)
    repo.commit()
    run = repo.run()
    run.job("build")
    pull = failing_pull(repo)
    assert verdict(pull) is None
    run.job("test").fail(TAX)
    assert verdict(pull) == "base"


def test_another_base_branch_is_followed_when_its_run_ends(repo, verdict):
    job = push_and_start(repo, branch="release/1")
    pull = failing_pull(repo, base="release/1")
    assert verdict(pull) is None
    job.fail(TAX).run.finish()
    assert verdict(pull) == "base"


def test_an_excuse_is_withdrawn_when_the_base_passes_on_a_rerun(repo, verdict):
    base = push(repo, TAX)
    pull = failing_pull(repo)
    assert verdict(pull) == "base"
    base.rerun()[0].succeed()
    assert verdict(pull) != "base"


def test_a_rerun_tests_the_same_merge(repo, verdict):
    push(repo, None)
    pull = repo.pull()
    run = finished_run(pull, {"test": TAX})
    push(repo, TAX)
    run.rerun()[0].fail(TAX)
    run.finish()
    assert verdict(pull) == "new"


@pytest.mark.parametrize(("event", "expected"), [("push", "new"), ("pull_request", "base")])
def test_a_push_is_tested_on_the_merge_base_and_a_pull_request_on_the_tip(repo, verdict, event, expected):
    push(repo, None)
    pull = repo.pull()
    push(repo, TAX)
    finished_run(pull, {"test": TAX}, event=event)
    assert verdict(pull) == expected


def test_a_merge_base_is_found_behind_a_page_of_later_runs(app, repo, verdict):
    with app.github.holding():
        push(repo, TAX)
        pull = repo.pull()
        for _ in range(101):
            push(repo, None)
    finished_run(pull, {"test": TAX}, event="push")
    assert verdict(pull) == "base"


@pytest.mark.parametrize("event", ["push", "pull_request"])
@pytest.mark.parametrize("gap", ["cancelled job", "cancelled run", "no run"])
def test_the_commit_before_stands_in_where_the_base_did_not_run(repo, verdict, event, gap):
    push(repo, TAX)
    repo.commit()
    if gap == "cancelled job":
        repo.run().job("test").cancel("concurrency").run.finish()
    elif gap == "cancelled run":
        repo.run().finish("cancelled")
    finished_run(pull := repo.pull(), {"test": TAX}, event=event)
    assert verdict(pull) == "base"


def test_a_job_that_the_base_skips_is_not_looked_for_in_its_past(repo, verdict):
    push(repo, TAX)
    push_and_start(repo).skip().run.finish()
    assert verdict(failing_pull(repo)) is None


def test_a_time_out_on_the_base_is_not_passed_over(repo, verdict):
    push(repo, TAX)
    push_and_start(repo).time_out(HANGING).run.finish()
    assert verdict(failing_pull(repo)) is None


def test_a_job_that_times_out_on_the_base_too_is_already_failing(repo, verdict):
    push_and_start(repo).time_out(HANGING).run.finish()
    pull = repo.pull()
    pull.run().job("test").time_out(HANGING).run.finish()
    assert verdict(pull) == "base"


def test_another_cis_verdict_follows_its_check_on_the_base(repo, verdict):
    summary = jenkins_summary({"Tests": TAX})
    building = repo.check(conclusion=None)
    pull = repo.pull()
    pull.check(summary=summary)
    assert verdict(pull) is None
    building.finish("failure", summary=summary)
    assert verdict(pull) == "base"


def test_another_cis_cancelled_build_is_passed_over(repo, verdict):
    summary = jenkins_summary({"Tests": TAX})
    repo.check(summary=summary)
    repo.commit()
    repo.check(conclusion="cancelled")
    pull = repo.pull()
    pull.check(summary=summary)
    assert verdict(pull) == "base"


def test_only_the_pull_requests_that_hang_on_a_job_are_looked_at(app, repo):
    push(repo, None)
    tested_before = failing_pull(repo)
    job = push_and_start(repo)
    hanging, other_job, green = (
        failing_pull(repo),
        failing_pull(repo, {"lint": TAX}),
        failing_pull(repo, {"test": None}),
    )
    app.settle()
    before = len(app.github.calls)
    job.fail(TAX)
    app.settle()
    asked = {call.path for call in app.github.calls[before:]}
    pulls = (tested_before, hanging, other_job, green)
    assert [pull for pull in pulls if f"/repos/{repo.full_name}/pulls/{pull.number}" in asked] == [hanging]
