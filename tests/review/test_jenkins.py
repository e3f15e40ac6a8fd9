"""Jenkins: stages in a check's summary, and the full console log where the operator allows it."""

import pytest

from tests.review.scenes import KEY_ERROR, VALUE_ERROR, heading, jenkins_summary
from tests.standin import faults

TAX = f'Traceback (most recent call last):\n  File "shop/tax.py", line 4, in test_tax\n    rate()\n{KEY_ERROR}'
BASKET = f'Traceback (most recent call last):\n  File "shop/basket.py", line 9, in total\n    add()\n{VALUE_ERROR}'
TAIL = jenkins_summary({"Tests / Unit": "Build log truncated.\ncleaning up"})
CONSOLE = f"[Pipeline] sh\n+ ./ci.sh\n{TAX}\ncleaning up\nERROR: script returned exit code 1\nFinished: FAILURE\n"


@pytest.fixture
def listed(new_repo):
    return new_repo("listed")


@pytest.fixture
def build(app):
    app.github.jenkins.requests.clear()
    return app.github.jenkins.build("app/PR-1", 7, CONSOLE)


def test_each_failed_stage_is_a_job(repo, comment_on):
    pull = repo.pull()
    pull.check(summary=jenkins_summary({"Tests / Tests / Unit": TAX, "Build": f"```\n### noise\n{BASKET}"}))
    comment = comment_on(pull)
    assert heading(comment) == "### ❌ 1 of 1 check failed, from 2 causes"
    assert "`Jenkins / Tests / Unit`" in comment
    assert "`Jenkins / Build`" in comment


def test_a_stage_can_be_ignored(new_repo, comment_on):
    pull = new_repo(config="ignore: {jobs: ['Jenkins / Build']}").pull()
    pull.check(summary=jenkins_summary({"Tests": TAX, "Build": BASKET}))
    comment = comment_on(pull)
    assert (KEY_ERROR in comment, VALUE_ERROR in comment) == (True, False)


def test_a_build_that_is_also_a_status_appears_once(repo, comment_on):
    pull = repo.pull()
    pull.check(summary=jenkins_summary({"Tests": TAX}), details_url="https://ci.example/job/app/7/display/redirect")
    pull.status("continuous-integration/jenkins/pr-merge", "error", "Cannot be built", "https://ci.example/job/app/7/")
    assert heading(comment_on(pull)) == "### ❌ 1 of 1 check failed, from 1 cause"


def test_only_the_newest_build_counts(repo, comment_on):
    pull = repo.pull()
    pull.check(summary=jenkins_summary({"Tests": TAX}))
    comment_on(pull)
    pull.check(conclusion="success")
    assert "✅" in comment_on(pull)


def test_the_base_commit_is_the_evidence(repo, comment_on):
    repo.check(summary=jenkins_summary({"Tests": TAX}))
    pull = repo.pull()
    repo.commit()
    repo.check(conclusion="success")
    pull.check(summary=jenkins_summary({"Tests": TAX}))
    assert heading(comment_on(pull)).endswith("already failing on `main`")
    assert "Updating the branch should fix it" in comment_on(pull)

    later = repo.pull()
    later.check(summary=jenkins_summary({"Tests": TAX}))
    assert heading(comment_on(later)).endswith("new in this PR")


def test_a_listed_servers_console_log_is_read(listed, build, comment_on):
    pull = listed.pull()
    pull.check(summary=TAIL, details_url=build)
    comment = comment_on(pull)
    assert KEY_ERROR in comment
    assert "`Jenkins / Tests / Unit`" in comment
    assert "truncated" not in comment


def test_a_status_from_a_listed_server_is_read_too(listed, build, comment_on):
    pull = listed.pull()
    pull.status("continuous-integration/jenkins/pr-merge", "error", "Cannot be built", build)
    assert KEY_ERROR in comment_on(pull)


def test_the_console_is_shared_out_among_the_stages(app, listed, comment_on):
    pull = listed.pull()
    build = app.github.jenkins.build("app/PR-2", 1, f"{BASKET}\n{CONSOLE}")
    pull.check(summary=jenkins_summary({"Build": BASKET}) + TAIL, details_url=build)
    entries = comment_on(pull).split("####")
    assert any(VALUE_ERROR in entry and "`Jenkins / Build`" in entry for entry in entries)
    assert any(KEY_ERROR in entry and "[`Jenkins`]" in entry for entry in entries)


def test_the_log_goes_only_to_the_repositories_that_the_operator_names(app, repo, build, comment_on):
    pull = repo.pull()
    pull.check(summary=TAIL, details_url=build)
    assert "the log is truncated" in comment_on(pull)
    assert app.github.jenkins.requests == []


def test_a_console_that_cannot_be_had_leaves_the_tail(app, listed, build, comment_on):
    app.github.jenkins.fail(faults.status(403), times=None)
    pull = listed.pull()
    pull.check(summary=jenkins_summary({"Build": BASKET}), details_url=build)
    comment = comment_on(pull)
    assert VALUE_ERROR in comment
    assert "Jenkins refused whyred's credentials" in comment
