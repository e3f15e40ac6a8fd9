"""What moved since the base's run, at the command line."""

import json

import pytest

from tests.review.scenes import failing_pull, traceback_log
from tests.review.test_new import CODE, IN_RATES, PASSING, green, installing
from tests.standin import actions_log

THEN = installing("app-1.0 idna-3.1 rates-2.0.1 six-1.17.0", PASSING)
NOW = installing("app-1.1.dev2+g3f2a1bc idna-3.2 rates-2.1.5 six-1.17.0", traceback_log(path=IN_RATES))
MOVED = [{"name": "rates", "base": "2.0.1", "now": "2.1.5"}, {"name": "idna", "base": "3.1", "now": "3.2"}]


def explained(run, folder, base, log, *options):
    (folder / "base.log").write_text(base, encoding="utf-8")
    (folder / "job.log").write_text(log, encoding="utf-8")
    return json.loads(
        run("explain", *options, "--format=json", f"--base={folder}/base.log", f"{folder}/job.log").stdout
    )


def test_why_lists_first_what_the_failure_names(github, run):
    repo = github.repository("acme/app", installed=False)
    green(repo, THEN, days_ago=23)
    failing_pull(repo, {"test": NOW}, files=CODE)
    answer = json.loads(run("why", "acme/app#1", "--format=json", GITHUB_TOKEN=github.token).stdout)
    assert answer["environment"] == MOVED
    assert answer["causes"][0]["verdict"] is None
    assert answer["causes"][0]["reason"].endswith("23 days earlier. Since then rates went from 2.0.1 to 2.1.5")


def test_and_so_does_explain(run, tmp_path):
    answer = explained(run, tmp_path, THEN, NOW)
    assert (answer["environment"], answer["causes"][0]["verdict"]) == (MOVED, None)


@pytest.mark.parametrize(
    ("error", "now", "verdict"),
    [
        ("TypeError: Retry.__init__() got an unexpected keyword argument 'methods'", "2.2.3", None),
        ("TypeError: Retry.__init__() got an unexpected keyword argument 'methods'", "1.27.0", "new"),
        ("KeyError: 'NL'", "2.2.3", "new"),
    ],
)
def test_a_major_release_may_break_a_call_without_being_named(run, tmp_path, error, now, verdict):
    base, log = installing("urllib3-1.26.18", PASSING), installing(f"urllib3-{now}", traceback_log(error))
    assert explained(run, tmp_path, base, log)["causes"][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("added", "verdict"),
    [('"version": "1.1.0"', None), ('"lint": "eslint --no-eslintrc ."', "new"), ('"eslint": "^9.0.0"', "new")],
)
def test_a_tool_that_refuses_an_old_option_may_have_moved_unseen(run, tmp_path, added, verdict):
    (tmp_path / "change.diff").write_text(f"--- a/package.json\n+++ b/package.json\n@@ -1,0 +2 @@\n+{added}\n")
    echo = "> shop@1.0.0 lint\n> eslint --no-eslintrc .\n"
    base = actions_log(echo, "npm run lint", exit_code=0)
    log = actions_log(f"{echo}Invalid option '--eslintrc' - perhaps you meant '--ignore'?", "npm run lint")
    assert explained(run, tmp_path, base, log, f"--diff={tmp_path}/change.diff")["causes"][0]["verdict"] == verdict


def test_a_secret_is_no_fact(run, tmp_path):
    then, now = (f"Image: x\nVersion: ghp_{letters * 6}" for letters in ("a1B2c3", "Z9y8X7"))
    base, log = PASSING.replace("Syncing repository", then), traceback_log().replace("Syncing repository", now)
    assert explained(run, tmp_path, base, log)["environment"] == []


def test_a_saved_base_that_lacks_the_step_did_not_pass(run, tmp_path):
    base = actions_log("nothing to do", command="./filter-paths", exit_code=0)
    assert explained(run, tmp_path, base, traceback_log())["causes"][0]["verdict"] is None
    assert explained(run, tmp_path, PASSING, traceback_log())["causes"][0]["verdict"] == "new"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("rates>=1.0", "rates>=2.0.1", None),
        ("rates==1.9.0", "rates==2.0.1", None),
        ("    # via shop", "    # via rates", None),
        ("rates>=1.0", "rates>=2.1", "new"),
        ("rates==2.0.1", "rates>=2.0.1", "new"),
        ("rates==2.0.1", "rates==2.1.5", "new"),
    ],
)
def test_a_move_is_the_changes_only_if_its_requirement_brings_it(run, tmp_path, old, new, verdict):
    diff = f"--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1 +1 @@\n-{old}\n+{new}\n"
    (tmp_path / "change.diff").write_text(diff)
    assert (
        explained(run, tmp_path, THEN, NOW, "--diff", str(tmp_path / "change.diff"))["causes"][0]["verdict"] == verdict
    )
