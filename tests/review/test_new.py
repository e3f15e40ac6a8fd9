"""A green base makes a failure new only if nothing but the change can explain it."""

from datetime import timedelta

import pytest

from tests.review.scenes import NEW, NO_VERDICT, TAX, failing_pull, finished_run, heading, traceback_log
from tests.standin import actions_log, faults

CODE = {"shop/cart.py": "total = 1\n"}
IN_RATES = "/opt/venv/lib/python3.12/site-packages/rates/table.py"
PASSING = actions_log("ok", command="python -m shop", exit_code=0)


def after(line, log):
    """The log, with a line in a step that passed."""
    return log.replace("Syncing repository", line)


def installing(packages, log):
    return after(f"Successfully installed {packages}", log)


def green(repo, log, days_ago=0):
    with repo.github.lock:
        run = repo.run()
        run.job().succeed(log).completed_at -= timedelta(days=days_ago)
        run.finish()


def test_a_package_that_moved_and_is_in_the_traceback_leads(repo, comment_on):
    green(repo, installing("idna-3.1 rates-2.0.1", PASSING), days_ago=23)
    log = installing("idna-3.2 rates-2.1.5", traceback_log(path=IN_RATES))
    comment = comment_on(failing_pull(repo, {"test": log}, files=CODE))
    assert heading(comment) == NO_VERDICT
    lead = next(line for line in comment.split("\n") if line.startswith("- "))
    assert lead.endswith(" 23 days earlier. Since then `rates` went from `2.0.1` to `2.1.5`")
    assert "- `rates` went from `2.0.1` to `2.1.5`\n- `idna` went from `3.1` to `3.2`" in comment


def test_two_hundred_others_are_one_folded_line_under_a_new_failure(repo, comment_on):
    then, now = (" ".join(f"plugin{number}-{version}" for number in range(200)) for version in ("1.0", "1.1"))
    green(repo, installing(then, PASSING))
    comment = comment_on(failing_pull(repo, {"test": installing(now, traceback_log())}, files=CODE))
    shown, _, fold = comment.partition("<details><summary>200 things moved since the base's run</summary>")
    assert heading(comment) == NEW
    assert "plugin" not in shown
    assert fold.count("went from") == 200


@pytest.mark.parametrize("then", ["rates-2.1.5", "idna-3.1"], ids=["the same", "in only one log"])
def test_nothing_is_said_where_nothing_is_shown_to_have_moved(repo, comment_on, then):
    green(repo, installing(then, PASSING))
    log = installing("rates-2.1.5", traceback_log(path=IN_RATES))
    comment = comment_on(failing_pull(repo, {"test": log}, files=CODE))
    assert heading(comment) == NEW
    assert "moved" not in comment


@pytest.mark.parametrize(
    ("file", "before", "now", "verdict"),
    [
        ("requirements.txt", "Rates==2.0.1\n", "Rates==2.1.5\n", NEW),
        ("uv.lock", 'name = "rates"\nversion = "2.0.1"\n', 'name = "rates"\nversion = "2.1.5"\n', NEW),
        ("pyproject.toml", 'dependencies = ["rates"]\n', 'dependencies = ["rates", "idna"]\n', NO_VERDICT),
        ("shop/clock.py", "", "import rates\n", NO_VERDICT),
    ],
)
def test_what_the_change_moves_is_its_own(new_repo, comment_on, file, before, now, verdict):
    repo = new_repo(files={file: before})
    green(repo, installing("rates-2.0.1", PASSING))
    log = installing("rates-2.1.5", traceback_log(path=IN_RATES))
    comment = comment_on(failing_pull(repo, {"test": log}, files={file: now}))
    assert (heading(comment), "went from" in comment) == (verdict, verdict == NO_VERDICT)


def test_a_failure_in_an_added_line_is_new_whatever_moved(repo, comment_on):
    green(repo, installing("rates-2.0.1", PASSING))
    log = installing("rates-2.1.5", traceback_log("AttributeError: module 'rates' has no attribute 'nl'"))
    assert heading(comment_on(failing_pull(repo, {"test": log}, files={"shop/tax.py": "work()\n" * 4}))) == NEW


@pytest.mark.parametrize(("tool", "verdict"), [("ruff", NEW), ("pytest", NO_VERDICT)])
def test_of_a_steps_tools_only_the_one_that_failed_counts(repo, comment_on, tool, verdict):
    green(repo, installing(f"{tool}-8.0", actions_log("ok", exit_code=0)))
    log = installing(f"{tool}-9.0", TAX).replace("[36;1mpytest", "[36;1mruff check && pytest")
    assert heading(comment_on(failing_pull(repo, {"test": log}, files=CODE))) == verdict


def test_a_test_runner_only_reports_a_failure_in_a_changed_file(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": "rate = 1\n"})
    green(repo, installing("pytest-8.0", actions_log("ok", exit_code=0)))
    pull = failing_pull(repo, {"test": installing("pytest-9.0", TAX)}, files={"shop/tax.py": "rate = 2\n"})
    assert heading(comment_on(pull)) == NEW


@pytest.mark.parametrize(("error", "verdict"), [("KeyError: 'NL'", NO_VERDICT), ("OSError: README.md is empty", NEW)])
def test_prose_is_blamed_only_by_a_failure_that_names_it(repo, comment_on, error, verdict):
    green(repo, PASSING)
    comment = comment_on(failing_pull(repo, {"test": traceback_log(error)}, files={"README.md": "Shop\n"}))
    assert (heading(comment), "touches only prose" in comment) == (verdict, verdict == NO_VERDICT)


@pytest.mark.parametrize(("given", "verdict"), [("", NO_VERDICT), ("***", NEW)], ids=["a secret", "GitHub's token"])
def test_a_run_with_no_secrets_is_not_blamed_in_a_step_that_uses_one(repo, comment_on, given, verdict):
    def with_token(source, value, log):
        return after(f"Secret source: {source}", log).replace("-e {0}", f"-e {{0}}\nenv:\n  TOKEN: {value}")

    green(repo, with_token("Actions", "***", PASSING))
    pull = failing_pull(repo, {"test": with_token("None", given, traceback_log())}, files=CODE, fork=True)
    assert heading(comment_on(pull)) == verdict


def test_a_repository_can_add_a_fact(new_repo, comment_on):
    rule = r"{id: driver, role: fact, name: GPU driver, match: 'Driver Version: (?P<version>\S+)'}"
    repo = new_repo(config=f"rules: [{rule}]")
    green(repo, after("Driver Version: 550.54", PASSING))
    comment = comment_on(failing_pull(repo, {"test": after("Driver Version: 570.86", traceback_log())}, files=CODE))
    assert "`GPU driver` went from `550.54` to `570.86`" in comment


@pytest.mark.parametrize(("before", "words"), [(None, "without running the step"), (TAX, "already failing")])
def test_a_base_that_skipped_the_step_did_not_pass(repo, comment_on, before, words):
    finished_run(repo, {"test": before})
    repo.commit()
    with repo.github.lock:
        run = repo.run()
        run.job().succeed().steps = [("Set up job", "success"), ("Run tests", "skipped")]
        run.finish()
    comment = comment_on(failing_pull(repo, files=CODE))
    assert words in comment
    assert "new in this PR" not in comment


@pytest.mark.parametrize("names_its_base", [True, False])
def test_nor_did_one_whose_later_run_fails_alike(repo, comment_on, names_its_base):
    finished_run(repo, {"test": None})
    with repo.github.lock:
        pull = repo.pull(files=CODE)
        finished_run(pull, {"test": pull.checking_out(TAX) if names_its_base else TAX})
        finished_run(repo, {"test": TAX}, event="schedule")
    assert "already failing on `main`" in heading(comment_on(pull))


@pytest.mark.parametrize(("path", "what"), [("/files$", "changed files"), (r"/workflows/\d+/runs$", "runs of `main`")])
def test_a_witness_that_cannot_be_looked_up_leaves_no_verdict(app, repo, comment_on, path, what):
    finished_run(repo, {"test": None})
    app.settle()
    app.github.fail(faults.status(422), f"GET {path}", times=None)
    comment = comment_on(failing_pull(repo, files=CODE))
    assert heading(comment) == NO_VERDICT
    assert f"the {what} could not be looked up" in comment


@pytest.mark.parametrize(("where_it_left", "words"), [(TAX, "already failing on `main`"), (None, "new in this PR")])
def test_a_child_is_not_blamed_for_lacking_a_fix_that_its_parents_run_had(repo, comment_on, where_it_left, words):
    finished_run(repo, {"test": where_it_left})
    parent = repo.pull(files={"shop/other.py": "x = 1\n"})
    repo.commit()
    finished_run(repo, {"test": None})
    with repo.github.lock:
        run = parent.run()
        run.job().succeed(parent.checking_out(actions_log("ok", exit_code=0)))
        run.finish()
    assert words in heading(comment_on(failing_pull(repo, base=parent.branch, files=CODE)))


def test_an_error_that_the_green_base_prints_too_is_not_new(repo, comment_on):
    error = "shop/tax.c:3:1: error: unknown type name 'money_t'"
    green(repo, actions_log(error, command="./check", exit_code=0))
    comment = comment_on(failing_pull(repo, {"test": actions_log(error, command="./check")}, files=CODE))
    assert heading(comment) == NO_VERDICT
    assert "prints such a line too" in comment


@pytest.mark.parametrize(("found", "message"), [(7, "dead exports: 7"), (4, "unknown type name")])
def test_the_steps_last_word_is_named_in_its_place_if_that_differs(repo, comment_on, found, message):
    output = "shop/tax.c:3:1: error: unknown type name 'money_t'\ndead exports: {}, allowed 4"
    green(repo, actions_log(output.format(4), command="./check", exit_code=0))
    comment = comment_on(failing_pull(repo, {"test": actions_log(output.format(found), "./check")}, files=CODE))
    assert message in comment.partition("\n- ")[0]
    assert (heading(comment), "Best guess" in comment) == ((NEW, True) if found == 7 else (NO_VERDICT, False))


def test_a_best_guess_can_be_new_and_links_its_place(new_repo, comment_on):
    repo = new_repo(files={"po/nl.po": "\n" * 9})
    finished_run(repo, {"test": None})
    log = actions_log("po/nl.po:7: format specifications are not the same\nmsgfmt: found 1 fatal error", "msgfmt")
    comment = comment_on(failing_pull(repo, {"test": log}, files=CODE))
    assert heading(comment) == NEW
    assert "po/nl.po#L7" in comment
    assert "passed on `main`" in comment
