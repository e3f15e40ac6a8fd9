import pytest

from bot.rules.config.extending import ForeignSource, source_repository
from bot.rules.config.load import load_config
from bot.rules.config.model import Config, WhenGreen

BASE = load_config("""
rules:
  - {id: shared, contains: a}
  - {id: replaced, contains: b}
  - {id: unwanted, contains: c}
redact: [secret]
ignore: {jobs: [nightly]}
paths: {/opt/app/: src/, /opt/lib/: lib/}
comment: {when_green: delete, open_causes: 9, footer: Ask in ci.}
skip: {drafts: true}
""").config


def test_lists_and_mappings_are_joined_and_own_values_win():
    loaded = load_config(
        """
        extends: ci
        rules: [{id: replaced, contains: mine}]
        disable: [unwanted]
        redact: [mine, secret]
        ignore: {jobs: [docs]}
        paths: {/opt/app/: app/}
        comment: {open_causes: 3}
        skip: {drafts: false}
        """,
        BASE,
    )
    config = loaded.config
    assert (loaded.faults, loaded.warnings) == ((), ())
    assert [(rule.id, rule.contains) for rule in config.rules] == [("replaced", "mine"), ("shared", "a")]
    assert (config.redact, config.ignore.jobs) == (("mine", "secret"), ("docs", "nightly"))
    assert config.paths == {"/opt/app/": "app/", "/opt/lib/": "lib/"}
    assert (config.comment.when_green, config.comment.footer) == (WhenGreen.DELETE, "Ask in ci.")
    assert (config.comment.open_causes, config.skip.drafts) == (3, False)


def test_a_name_is_checked_only_once_the_source_is_at_hand():
    text = "extends: ci\ndisable: [shard]"
    assert load_config(text).warnings == ()
    assert "did you mean `shared`?" in load_config(text, BASE).warnings[0].message


def test_it_goes_one_level_deep():
    (warning,) = load_config("extends: ci", Config(extends="further")).warnings
    assert "not followed" in warning.message


def test_a_broken_file_quotes_no_log_if_its_source_redacts():
    assert not load_config("extends: ci\nrules: 3", BASE).or_fallback(None).quote_logs


@pytest.mark.parametrize(("extends", "name"), [(None, None), ("ci", "ci"), ("ACME/.github", ".github")])
def test_the_source_is_a_repository_of_the_same_owner(extends, name):
    assert source_repository(Config(extends=extends), "acme") == name


def test_another_owner_is_refused():
    with pytest.raises(ForeignSource, match="same owner"):
        source_repository(Config(extends="other/ci"), "acme")
