"""Stacks, workflows that run only on pull requests, other pull requests, gates, and the default branch's flakes."""

import pytest

from tests.review.scenes import (
    BASKET,
    FLAKY,
    KEY_ERROR,
    LOST_RUNNER,
    NEW,
    NO_VERDICT,
    ON_BASE,
    TAX,
    failing_pull,
    finished_run,
    heading,
    open_part,
    pytest_log,
)
from tests.standin import actions_log

NO_VERSION = """ERROR: Could not find a version that satisfies the requirement tally==1.2 (from versions: 1.1)
ERROR: No matching distribution found for tally==1.2"""
YANKED = {"test": actions_log(NO_VERSION, "pip install .")}
ELSEWHERE = "### ⚠️ 1 of 1 check failed, from 1 cause: also failing in other PRs"


@pytest.mark.parametrize(("log", "verdict"), [(TAX, "already failing on `#1`"), (None, "new in this PR")])
def test_a_stacked_pull_request_is_weighed_against_its_parent(repo, comment_on, log, verdict):
    parent = failing_pull(repo, {"test": log})
    comment = comment_on(failing_pull(repo, base=parent.branch))
    assert heading(comment).endswith(verdict)
    assert f"[`#1`]({parent.html_url}) is the parent" in comment


def test_ghstacks_parent_is_named_in_the_description(repo, comment_on):
    parent = failing_pull(repo, branch="gh/alice/7/head", base="gh/alice/7/base")
    child = repo.pull(branch="gh/alice/12/head", base="gh/alice/12/base")
    child.body = f"Stack from ghstack (oldest at bottom):\n* __->__ #{child.number}\n* #{parent.number}\n"
    finished_run(child, {"test": TAX})
    assert heading(comment_on(child)).endswith("already failing on `#1`")


@pytest.mark.parametrize(("config", "branch"), [(None, "main"), ("fallback_branch: viable/strict", "viable/strict")])
def test_without_a_parents_run_the_trunk_can_excuse_but_not_blame(new_repo, comment_on, config, branch):
    repo = new_repo(config=config)
    finished_run(repo, {"test": TAX, "other": None}, branch=branch)
    base = repo.pull().branch
    assert heading(comment_on(failing_pull(repo, base=base))).endswith(f"already failing on `{branch}`")
    assert heading(comment_on(failing_pull(repo, {"other": TAX}, base=base))) == NO_VERDICT


@pytest.mark.parametrize("by_queue", [False, True])
def test_a_workflow_that_runs_only_on_pull_requests_has_a_base_too(repo, comment_on, by_queue):
    merged = repo.pull()
    run = merged.enqueue() if by_queue else merged.run()
    run.job("test").fail(TAX)
    run.job("other").succeed()
    run.finish()
    merged.merge(run.sha if by_queue else None)
    assert heading(comment_on(failing_pull(repo))).startswith("### ⚠️")
    assert heading(comment_on(failing_pull(repo, {"other": BASKET}))) == NEW


def test_pull_requests_that_fail_alike_excuse_each_other(app, repo, comment_on):
    finished_run(repo, {"test": None})
    first = failing_pull(repo, YANKED, author="alice")
    assert heading(comment_on(first)) == NEW
    second = failing_pull(repo, YANKED, author="bob")
    assert "it takes two to excuse it" in comment_on(second)
    third = failing_pull(repo, YANKED, author="carol")
    assert [heading(comment_on(pull)) for pull in (third, second, first)] == [ELSEWHERE] * 3
    assert f"[`#{second.number}`](" in comment_on(first)
    assert heading(comment_on(failing_pull(repo, YANKED, author="dave", fork=True))) == ELSEWHERE
    assert "❌" in heading(comment_on(failing_pull(repo, YANKED, author="erin", files={"requirements.txt": ""})))


@pytest.mark.parametrize("how", ["forks", "same author", "built on each other"])
def test_who_is_no_witness(app, repo, comment_on, how):
    one = failing_pull(repo, YANKED, author="alice" if how == "same author" else "bob", fork=how == "forks")
    sha = repo.new_commit(one.sha, {}) if how == "built on each other" else None
    failing_pull(repo, YANKED, author="carol", sha=sha)
    app.settle()
    assert heading(comment_on(failing_pull(repo, YANKED, author="alice"))) == NO_VERDICT


def test_three_forgotten_labels_are_three_mistakes(app, repo, comment_on):
    jobs = {"labels": actions_log("##[error]Label error. Requires exactly 1 of: bug, feature", "labels/need@v5", 0)}
    pulls = [failing_pull(repo, jobs, author=author) for author in ("alice", "bob", "carol")]
    app.settle()
    pulls[0].comment("/whyred refresh")
    assert heading(comment_on(pulls[0])) == NO_VERDICT


@pytest.mark.parametrize(("runs", "verdict"), [("xx..", NEW), (".x..x.", FLAKY)], ids=["one-break", "again-and-again"])
def test_a_test_that_comes_and_goes_on_the_default_branch_is_flaky(app, repo, comment_on, runs, verdict):
    for result in runs:
        repo.commit()
        finished_run(repo, {"test": TAX if result == "x" else None})
    app.settle()
    comment = comment_on(failing_pull(repo))
    assert heading(comment) == verdict
    assert ("failed 2 of the last 6 runs" in comment) == (verdict == FLAKY)


def test_known_can_name_a_test_with_no_pattern(new_repo, comment_on):
    repo = new_repo(config='rules: [{id: tax, tests: ["*::test_tax"], known: {}}]')
    assert heading(comment_on(failing_pull(repo))).endswith("known")
    assert heading(comment_on(failing_pull(repo, {"test": BASKET}))) == NO_VERDICT


def test_such_a_rule_keeps_to_its_branches(new_repo, comment_on):
    repo = new_repo(config='rules: [{id: tax, tests: ["*::test_tax"], branches: [release], known: {}}]')
    assert heading(comment_on(failing_pull(repo, base="release"))).endswith("known")
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


GATES = [
    actions_log("", "exit 1"),
    actions_log("", 'if [ "failure" != "success" ]; then exit 1; fi'),
    actions_log("# ❌ Some of the required to succeed jobs failed", "re-actors/alls-green@release/v1"),
]


@pytest.mark.parametrize("gate", GATES, ids=["exit", "script", "action"])
def test_a_gate_is_a_consequence(repo, comment_on, gate):
    finished_run(repo, {"test": TAX})
    comment = comment_on(failing_pull(repo, {"test": TAX, "ci-ok": gate}))
    assert heading(comment) == ON_BASE.replace("1 of 1 check", "2 of 2 checks")
    assert "failed only because another job did" in comment
    assert heading(comment_on(failing_pull(repo, {"test": None, "ci-ok": gate}))).startswith("### ❌ 1 of 2")


def test_a_job_that_only_sounds_like_a_gate_is_none(repo, comment_on):
    lookalikes = {
        "docs": actions_log("README.md has no section for --fast\nError: some checks failed", "./check-docs.sh"),
        "label": actions_log("", "exit 1"),
        "smoke": actions_log("", 'test "$(./shop selftest)" = success'),
        "changelog": actions_log("Please add a line to CHANGELOG.md", "./needs-changelog.sh"),
        "sonar": actions_log("##[error]Quality Gate has FAILED.", "sonarsource/sonarqube-quality-gate-action@v1"),
    }
    finished_run(repo, {"test": TAX, "ci-ok": None})
    comment = comment_on(failing_pull(repo, {"test": TAX, **lookalikes, "ci-ok": GATES[0]}))
    assert heading(comment).startswith("### ❌ 7 of 7")
    [note] = [line for line in comment.splitlines() if "failed only because" in line]
    assert [name for name in ("ci-ok", *lookalikes) if f"`{name}`" in note] == ["ci-ok"]


def test_a_job_that_passed_on_the_base_beside_the_same_failure_is_no_gate(repo, comment_on):
    finished_run(repo, {"test": TAX, "ci-ok": None})
    assert heading(comment_on(failing_pull(repo, {"test": TAX, "ci-ok": GATES[0]}))).startswith("### ❌ 2 of 2")


def test_tests_that_say_the_same_about_different_things_do_not_excuse_each_other(repo, comment_on):
    finished_run(repo, {"test": None})
    for author, field in {"alice": "Order.note", "bob": "User.age", "carol": "Cart.coupon"}.items():
        log = pytest_log({"test_migrations": f"AssertionError: Models have changed\nE   assert not ['{field}']"})
        assert heading(comment_on(failing_pull(repo, {"test": log}, author=author))) == NEW


def test_a_later_job_with_an_error_of_its_own_is_no_gate(repo, comment_on):
    finished_run(repo, {"test": TAX})
    comment = comment_on(failing_pull(repo, {"test": TAX, "docs": actions_log("the index is out of date", "./docs")}))
    assert "the index is out of date" in open_part(comment)


def test_a_lost_runner_is_retried_alone_beside_a_failure_of_the_base(new_repo, comment_on):
    repo = new_repo(config="retry: {categories: [infrastructure]}")
    repo.installation.grant(actions="write")
    finished_run(repo, {"old": TAX})
    run = finished_run(pull := repo.pull(), {"old": TAX, "lost": LOST_RUNNER, "ci-ok": GATES[0]})
    assert KEY_ERROR in comment_on(pull)
    assert (run.attempt, run["lost"].conclusion, run["old"].conclusion) == (2, None, "failure")
