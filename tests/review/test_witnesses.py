"""What other runs than the base's prove, and what this pull request's own runs say against them."""

import pytest

from tests.review.scenes import (
    FLAKY,
    NEW,
    NO_VERDICT,
    TAX,
    VALUE_ERROR,
    failing_pull,
    finished_run,
    heading,
    pytest_log,
)
from tests.review.test_excuses import before_the_exit, once_flaky

WRAPPED = before_the_exit(TAX, "see the report for more\nmake: *** [Makefile:4: test] Error 1")


def test_a_flakes_wrapper_lines_are_compared_with_its_own_log(app, repo, comment_on):
    finished_run(repo, {"test": None})
    once_flaky(app, repo, WRAPPED)
    assert heading(comment_on(failing_pull(repo, {"test": WRAPPED}))) == FLAKY
    other = WRAPPED.replace("see the report for more", "the schema lags behind the models")
    assert "the schema lags behind" in comment_on(failing_pull(repo, {"test": other})).partition("Not seen on")[2]


def test_so_are_those_of_other_pull_requests(repo, comment_on):
    finished_run(repo, {"test": None})
    for author in ("bob", "carol"):
        comment_on(failing_pull(repo, {"test": WRAPPED}, author=author, files={f"{author}.py": "x"}))
    comment = comment_on(failing_pull(repo, {"test": WRAPPED}, files={"alice.py": "x"}))
    assert heading(comment) == "### ⚠️ 1 of 1 check failed, from 1 cause: also failing in other PRs"


@pytest.mark.parametrize(("error", "expected"), [("assert 0 == 1000", NO_VERDICT), (VALUE_ERROR, NEW)])
def test_a_flake_with_another_value_withholds_new(app, repo, comment_on, error, expected):
    finished_run(repo, {"test": None})
    once_flaky(app, repo, pytest_log({"test_sum": "assert 999 == 1000"}))
    comment = comment_on(failing_pull(repo, {"test": pytest_log({"test_sum": error})}))
    assert heading(comment) == expected
    assert ("it has been flaky, but with other values" in comment) == (expected == NO_VERDICT)


@pytest.mark.parametrize(
    ("other", "ours", "expected"),
    [
        ({"author": "bob", "fork": True}, "alice", NO_VERDICT),
        ({"author": "renovate[bot]"}, "renovate[bot]", NO_VERDICT),
        ({}, "alice", NEW),
    ],
    ids=["fork", "same-bot", "same-person"],
)
def test_forks_and_one_bot_withhold_new_and_excuse_nothing(repo, comment_on, other, ours, expected):
    finished_run(repo, {"test": None})
    for number in range(2):
        comment_on(failing_pull(repo, files={f"other{number}.py": "x"}, **other))
    assert heading(comment_on(failing_pull(repo, author=ours))) == expected


def test_a_flake_does_not_excuse_three_pushes_in_a_row(app, repo, comment_on):
    once_flaky(app, repo)
    pull, headings = repo.pull(), []
    for log in (TAX, TAX, TAX, None, TAX):
        pull.push()
        finished_run(pull, {"test": log})
        headings.append(heading(comment_on(pull)))
    assert [each == FLAKY for each in headings] == [True, True, False, False, True]


def test_a_flake_does_not_excuse_both_legs_of_a_matrix(app, repo, comment_on):
    once_flaky(app, repo)
    comment = comment_on(failing_pull(repo, {"test (linux)": TAX, "test (macos)": TAX}))
    assert "it fails in every job that ran it" in comment


def test_a_runner_that_is_lost_three_times_is_not_infrastructure(repo, comment_on):
    pull, signs = repo.pull(), []
    run = pull.run()
    for attempt in range(3):
        with repo.github.lock:
            (run.rerun()[0] if attempt else run.job()).lose_runner()
            run.finish()
        signs.append(heading(comment_on(pull)).split()[1])
    assert signs == ["🚧", "🚧", "❌"]
    assert "three times or more" in comment_on(pull)


def test_it_says_since_when_the_base_has_failed(repo, comment_on):
    finished_run(repo, {"test": None})
    commits = []
    for _ in range(2):
        repo.commit()
        commits.append(finished_run(repo, {"test": TAX}).sha)
    assert f"has failed since `{commits[0][:7]}`" in comment_on(failing_pull(repo))
