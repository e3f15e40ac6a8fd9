"""Where the config comes from, and what happens when it is broken."""

import pytest

from tests.review.scenes import BASKET, KEY_ERROR, TAX, failing_pull, finished_run, traceback_log
from tests.standin import faults

PATH = ".github/whyred.yml"
RULE = """\
rules:
  - id: rate
    match: "KeyError: '(?P<country>[A-Z]+)'"
    title: No tax rate for {country}
    advice: Add it to `rates/{country}.toml`, or ask @acme/tax.
"""
TITLE = "#### No tax rate for NL"
BROKEN = "comment:\n  footer: hello\nrulez: []\n"
SECRET = {"test": traceback_log("ValueError: bad licence ACME-12345")}


@pytest.mark.parametrize("path", [PATH, ".github/whyred.yaml"])
def test_the_repositorys_rule_names_the_cause(new_repo, comment_on, path):
    comment = comment_on(failing_pull(new_repo(files={path: RULE})))
    assert TITLE in comment
    assert "Add it to `rates/NL.toml`, or ask @acme/tax." in comment


def test_a_changed_config_applies_to_the_next_review(new_repo, comment_on):
    repo = new_repo(config="")
    pull = failing_pull(repo)
    assert TITLE not in comment_on(pull)
    repo.commit({PATH: RULE})
    pull.status("deploy", "failure")
    assert TITLE in comment_on(pull)


@pytest.mark.parametrize(
    ("private", "source_private", "inherits"), [(False, False, True), (True, True, True), (False, True, False)]
)
def test_the_owners_config_is_the_fallback(new_repo, comment_on, private, source_private, inherits):
    new_repo(".github", config=RULE, private=source_private)
    assert (TITLE in comment_on(failing_pull(new_repo(private=private)))) == inherits


def test_only_a_404_means_that_there_is_no_config(app, new_repo, comment_on):
    repo = new_repo(config="redact: ['ACME-[0-9]+']")
    app.github.fail(faults.status(500), "GET /contents/", times=4)
    pull = failing_pull(repo, SECRET)
    assert "bad licence" in comment_on(pull)
    assert "ACME-12345" not in "".join([*pull.bot_comments[0].edits, pull.bot_comments[0].body])


def test_a_pull_request_cannot_change_the_config(repo, comment_on):
    comment = comment_on(failing_pull(repo, files={PATH: RULE}))
    assert KEY_ERROR in comment
    assert TITLE not in comment
    assert PATH not in comment
    repo.commit({PATH: RULE})
    assert TITLE in comment_on(failing_pull(repo))


def test_a_broken_config_is_named_and_the_report_goes_on(new_repo, comment_on):
    comment = comment_on(failing_pull(new_repo(config=BROKEN)))
    assert KEY_ERROR in comment
    assert "is broken**, so only the built-in rules were used" in comment
    assert "line 3: " in comment
    assert "rulez" in comment


@pytest.mark.parametrize("restraint", ["comment: {dry_run: true}", "skip: {authors: '*'}"])
@pytest.mark.parametrize("is_inherited", [False, True])
def test_what_restrains_whyred_outlives_a_typo(new_repo, comment_on, restraint, is_inherited):
    if is_inherited:
        new_repo("shared", config=restraint)
        restraint = "extends: shared"
    assert comment_on(failing_pull(new_repo(config=f"{restraint}\nrulez: []"))) is None


def test_an_unknown_built_in_rule_is_only_a_warning(new_repo, comment_on):
    comment = comment_on(failing_pull(new_repo(config=f"{RULE}disable: [python/nonesuch]")))
    assert TITLE in comment
    assert "python/nonesuch" in comment


def test_the_last_valid_redaction_outlives_a_broken_config(new_repo, comment_on):
    repo = new_repo(config="redact: ['ACME-[0-9]+']")
    comment_on(failing_pull(repo))
    repo.commit({PATH: BROKEN})
    comment = comment_on(failing_pull(repo, SECRET))
    assert "bad licence" in comment
    assert "ACME-12345" not in comment


def test_unknown_redaction_patterns_silence_the_log_and_the_verdicts(new_repo, comment_on):
    repo = new_repo(config=f"{BROKEN}redact: ['ACME-[0-9]+']")
    finished_run(repo, SECRET)
    comment = comment_on(failing_pull(repo, SECRET))
    assert "No log text is quoted" in comment
    assert "bad licence" not in comment
    assert "already failing" not in comment


def test_a_pull_request_that_breaks_the_config_is_told_though_it_is_green(repo, comment_on):
    pull = repo.pull(files={PATH: "'@everyone <img src=x>': 1"}, fork=True)
    finished_run(pull, {"test": None})
    comment = comment_on(pull)
    assert "**This PR leaves" in comment
    assert "```text\nline 1: " in comment
    pull.push({PATH: RULE})
    assert "This PR leaves" not in comment_on(pull)


def test_a_valid_change_to_the_config_gets_no_comment(new_repo, comment_on):
    new_repo("shared", config=RULE)
    repo = new_repo()
    assert comment_on(repo.pull(files={PATH: "extends: shared\ndisable: [rate]"})) is None
    assert "This PR leaves" in comment_on(repo.pull(files={PATH: "extends: missing\ndisable: [rate]"}))


def test_extends_joins_two_configs(new_repo, comment_on):
    new_repo("shared", config=RULE)
    comment = comment_on(failing_pull(new_repo(config="extends: shared\ncomment: {footer: Ask in chat.}")))
    assert TITLE in comment
    assert comment.endswith("Ask in chat.")


def test_a_private_and_a_missing_source_give_the_same_message(new_repo, comment_on):
    new_repo("private", config=RULE, private=True)
    names = ("private", "missing")
    comments = [comment_on(failing_pull(new_repo(f"on-{name}", config=f"extends: {name}"))) for name in names]
    private, missing = (comment.partition("built-in rules were used")[2] for comment in comments)
    assert private == missing
    assert "cannot be read" in private
    assert TITLE not in comments[0]


def test_extends_stays_with_one_owner_and_keeps_its_own_secrets(app, new_repo, comment_on):
    app.github.repository("stranger/shared", files={PATH: RULE})
    comment = comment_on(failing_pull(new_repo(config="extends: stranger/shared\nredact: ['ACME-[0-9]+']"), SECRET))
    assert "same owner" in comment
    assert "ACME-12345" not in comment


def test_a_broken_source_with_redaction_silences_the_log(new_repo, comment_on):
    new_repo("shared", config=f"{BROKEN}redact: ['ACME-[0-9]+']")
    comment = comment_on(failing_pull(new_repo(config="extends: shared"), SECRET))
    assert "is broken at its line 3" in comment
    assert "ACME-12345" not in comment


@pytest.mark.parametrize(
    ("base", "own", "is_quoted"),
    [("", BROKEN, True), ("", "rules: [", True), (BROKEN, BROKEN, False), ("", f"{BROKEN}redact: [licence]", False)],
)
def test_a_broken_config_keeps_the_secrets_of_its_source(new_repo, comment_on, base, own, is_quoted):
    new_repo("shared", config=f"{base}redact: ['ACME-[0-9]+']")
    comment = comment_on(failing_pull(new_repo(config=f"extends: shared\n{own}"), SECRET))
    assert "ACME-12345" not in comment
    assert ("bad licence" in comment) == is_quoted


def test_ignored_jobs_are_left_out(new_repo, comment_on):
    pull = failing_pull(new_repo(config='ignore: {jobs: ["nightly *"]}'), {"nightly [gpu]": TAX})
    assert comment_on(pull) is None
    finished_run(pull, {"unit": BASKET}, "Other")
    assert "1 of 1 check failed" in comment_on(pull)


@pytest.mark.parametrize(
    ("skip", "pull"),
    [
        ("drafts: true", {"draft": True}),
        ("labels: [no-*]", {"labels": ["No-Bots"]}),
        ("authors: ['dependabot[bot]']", {"author": "dependabot[bot]"}),
        ("branches: [release/*]", {"base": "release/1"}),
    ],
)
def test_pull_requests_can_be_skipped(new_repo, comment_on, skip, pull):
    repo = new_repo(config=f"skip: {{{skip}}}")
    assert comment_on(failing_pull(repo, **pull)) is None
    assert KEY_ERROR in comment_on(failing_pull(repo))


def test_skipping_follows_the_pull_requests_state(new_repo, comment_on):
    pull = failing_pull(new_repo(config="skip: {drafts: true, labels: [quiet]}"), draft=True)
    assert comment_on(pull) is None
    pull.ready()
    assert KEY_ERROR in comment_on(pull)
    pull.label("quiet")
    assert comment_on(pull).endswith("skips this pull request.")
