"""Stacks, workflows that run only on pull requests, other pull requests, gates, and the default branch's flakes."""

from datetime import timedelta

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
    traceback_log,
    untested,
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


@pytest.mark.parametrize(("is_listed", "is_under"), [(False, True), (False, False), (True, False)])
def test_ghstacks_parent_has_the_files_of_the_base(repo, comment_on, is_listed, is_under):
    """Otherwise it has landed since, or this commit was slipped in below it."""
    finished_run(repo, {"test": None})
    other = failing_pull(repo, branch="gh/alice/7/head", base="gh/alice/7/base", files={"shop/tax.py": ""})
    repo.commit({"shop/tax.py": ""} if is_under else {}, branch="gh/alice/8/base")
    pull = repo.pull(branch="gh/alice/8/head", base="gh/alice/8/base")
    if is_listed:
        pull.body = f"* __->__ #{pull.number}\n* #{other.number}\n"
        other.close()
    finished_run(pull, {"test": TAX})
    assert heading(comment_on(pull)).endswith("already failing on `#1`" if is_under else "new in this PR")


@pytest.mark.parametrize("by_ghstack", [False, True])
def test_the_verdict_is_corrected_when_the_parents_run_ends(repo, comment_on, by_ghstack):
    parent = repo.pull(branch="gh/alice/7/head", base="gh/alice/7/base") if by_ghstack else repo.pull()
    job = parent.run().job("test")
    place = {"branch": "gh/alice/8/head", "base": "gh/alice/8/base"} if by_ghstack else {"base": parent.branch}
    child = failing_pull(repo, **place)
    assert "this job is still running on `#1`" in comment_on(child)
    job.fail(TAX).run.finish()
    assert heading(comment_on(child)).endswith("already failing on `#1`")


@pytest.mark.parametrize(("then", "now"), [(TAX, None), (None, TAX)], ids=["mended-since", "broken-since"])
def test_the_trunk_counts_as_it_was_when_the_stack_left_it(repo, comment_on, then, now):
    finished_run(repo, {"test": then})
    parent = repo.pull()
    repo.commit()
    finished_run(repo, {"test": now})
    assert heading(comment_on(failing_pull(repo, base=parent.branch))) == (ON_BASE if then else NO_VERDICT)


def test_what_each_pull_request_must_supply_is_not_excused_by_another_ones_lack_of_it(repo, comment_on):
    jobs = {
        "changelog": actions_log("##[error]Please add a changelog entry", "./ci/changelog.sh"),
        "version": actions_log("##[error]The version is still 1.4", "./ci/version.sh"),
        "news": traceback_log("RuntimeError: No new newsfragments found on this branch.", "ci/news.py"),
        "test": TAX,
    }
    failing_pull(repo, jobs, author="bob").merge()
    parent = failing_pull(repo, jobs)
    for pull in (parent, failing_pull(repo, jobs, base=parent.branch)):
        comment = comment_on(pull)
        assert "3 undecided, 1 also on" in heading(comment)
        assert comment.count("each can make this mistake") == 3
    assert "is judged by the pull request that was last merged into it" in comment_on(parent)


def test_the_queues_run_of_the_base_beats_last_nights_run_of_the_branch(repo, comment_on):
    finished_run(repo, {"test": TAX}, event="schedule")
    run = (mend := repo.pull()).enqueue()
    run.job("test").succeed()
    mend.merge(run.finish().sha)
    assert heading(comment_on(failing_pull(repo))) == NEW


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
    assert [heading(comment_on(pull)) for pull in (third, second, first)] == [untested(ELSEWHERE)] * 3
    assert f"[`#{second.number}`](" in comment_on(first)
    assert heading(comment_on(failing_pull(repo, YANKED, author="dave", fork=True))) == untested(ELSEWHERE)
    assert "❌" in heading(comment_on(failing_pull(repo, YANKED, author="erin", files={"requirements.txt": ""})))


@pytest.mark.parametrize("how", ["forks", "same author", "built on each other", "same file"])
def test_who_is_no_witness(app, repo, comment_on, how):
    one = failing_pull(repo, YANKED, author="alice" if how == "same author" else "bob", fork=how == "forks")
    sha = repo.new_commit(one.sha, {}) if how == "built on each other" else None
    files = {"Dockerfile": "FROM python:3.14"} if how == "same file" else {}
    failing_pull(repo, YANKED, author="carol", sha=sha, files=files)
    app.settle()
    assert heading(comment_on(failing_pull(repo, YANKED, author="alice", files=files))) == NO_VERDICT


def test_a_pass_between_failures_shows_a_common_mistake(app, repo, comment_on):
    def failing(author):
        pull = failing_pull(repo, author=author, files={"CHANGELOG.md": author})
        app.settle()
        return pull

    failing("bob")
    finished_run(repo.pull("carol"), {"test": None})
    failing("dave")
    assert "the job passed between those failures" in open_part(comment_on(failing("erin")))
    assert heading(comment_on(failing("frank"))) == ELSEWHERE


def test_a_failure_that_only_a_sweep_finds_corrects_the_others_too(github, server):
    repo = github.repository("acme/app")
    earlier = [failing_pull(repo, YANKED, author=author) for author in ("alice", "bob")]
    server.settle()
    with github.holding():
        failing_pull(repo, YANKED, author="carol")
    server.restart()
    assert [heading(pull.bot_comments[0].body) for pull in earlier] == [untested(ELSEWHERE)] * 2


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


def test_a_change_that_was_reverted_twice_is_no_flake_when_it_comes_back(app, repo, comment_on):
    for contents, log in [("good", None), ("bad", TAX)] * 2 + [("good", None)]:
        repo.commit({"shop/rates.py": contents})
        finished_run(repo, {"test": log})
    app.settle()
    assert heading(comment_on(failing_pull(repo, files={"shop/rates.py": "bad"}))) == NEW
    assert heading(comment_on(failing_pull(repo, files={"shop/other.py": ""}))) == FLAKY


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


SCRIPTS = {
    "tests": (True, '# Any of them\nif [[ "failure" == "failure" ]]; then\n  echo "Tests failed"\n  exit 1\nfi'),
    "merge": (True, 'set -eu\nresult="failure"\n[[ $result == success || $result == skipped ]] || exit 1'),
    "conclusion": (True, """jq --exit-status 'all(.result == "success")' <<< '{\n"a": {"result": "failure"}\n}'"""),
    "each": (True, 'for r in success failure; do\n  test "$r" = success\ndone'),
    "case": (True, 'case "failure" in\n  success|skipped) exit 0 ;;\n  *) exit 1 ;;\nesac'),
    "ci (generated)": (False, 'echo "Comparing generated files"\ncmp -s old new'),
    "ci (json)": (False, "for f in *.json; do\n  jq -e .name $f >/dev/null\ndone"),
    "all-licences": (False, "FILES=shop.py\ngrep -q Copyright $FILES"),
    "status page": (False, "test -f docs/status.md"),
    "ping": (False, 'echo "expecting success"\ncurl -sf localhost:8000'),
    "ci (todo)": (False, "if grep -rn TODO src; then\n  exit 1\nfi"),
    "ci / draft": (False, "exit 1"),
}


def test_a_gate_is_known_by_its_whole_script(repo, comment_on):
    for is_gate in (True, False):
        jobs = {name: actions_log("", script) for name, (kind, script) in SCRIPTS.items() if kind is is_gate}
        comment = comment_on(failing_pull(repo, {"lost": LOST_RUNNER, **jobs}))
        assert ("🚧" in heading(comment), "failed only because" in comment) == (is_gate, is_gate)


def test_a_job_that_passes_on_what_its_own_step_found_is_no_gate(repo, comment_on):
    log = actions_log("", "./lint || echo outcome=failure >> $GITHUB_OUTPUT", 0) + GATES[1].removeprefix("\ufeff")
    assert "failed only because" not in comment_on(failing_pull(repo, {"lost": LOST_RUNNER, "ci": log}))


def test_a_job_that_began_before_the_other_ended_did_not_need_it(app, repo, comment_on):
    with app.github.lock:
        run = (pull := repo.pull()).run()
        lost, status = run.job("lost"), run.job("status")
        status.started_at -= timedelta(seconds=20)
        lost.fail(LOST_RUNNER)
        status.fail(GATES[0]).run.finish()
    assert "failed only because" not in comment_on(pull)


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
