import re

import pytest
import yaml

from bot.shipped import CONFIG

GOOD = """\
rules:
  - id: stale-schema
    match: 'schema (?P<name>\\S+) is out of date'
    examples:
      match: ["error: schema billing is out of date"]
      no_match: ["schema billing is up to date"]
"""


def test_a_sound_config(whyred, write):
    result = whyred("check", write("whyred.yml", GOOD))
    assert (result.returncode, result.stdout) == (0, "✓ whyred.yml: 1 rule, 2 examples passed\n")


def test_the_shipped_example(whyred):
    result = whyred("check", CONFIG / "example.yml")
    assert result.returncode == 0, result.stdout


def test_faults_unknown_names_and_failed_examples_are_told_together(whyred, write):
    text = GOOD.replace("is out of date'", "is up'") + "disable: [pytset]\nskp: {}\n"
    result = whyred("check", write("whyred.yml", text))
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "whyred.yml:5: `stale-schema` does not match its example `error: schema billing is out of date`",
        "whyred.yml:6: `stale-schema` matches its `no_match` example `schema billing is up to date`",
        "whyred.yml:7: unknown rule or pack `pytset`; did you mean `pytest`?",
        "whyred.yml:8: unknown key `skp`; did you mean `skip`?",
    ]


def test_a_missing_file_fails_and_the_others_are_still_checked(whyred, write):
    result = whyred("check", "missing.yml", write("whyred.yml", GOOD))
    assert result.returncode == 1
    assert result.stdout.startswith("missing.yml:1: cannot read the file: No such file or directory\n✓ whyred.yml")


@pytest.mark.parametrize("name", ["whyred.yml", "whyred.yaml"])
def test_it_finds_the_repository_s_config_from_a_subfolder(whyred, write, tmp_path, name):
    write(f".github/{name}", "rule: []")
    write("src/app.py", "")
    result = whyred("check", cwd=tmp_path / "src")
    assert result.returncode == 1
    assert result.stdout.startswith(f"../.github/{name}:1: unknown key `rule`")


def test_with_no_config_it_checks_the_built_in_packs(whyred):
    result = whyred("check")
    assert result.returncode == 0, result.stdout
    assert re.fullmatch(r"There is no \S+ here.*\n✓ built-in packs: \S+ rules, \S+ examples passed\n", result.stdout)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rules:\n  - {id: a, contains: x}", "2: `a` needs an example"),
        (GOOD + "    category: mine", "7: `mine` is not a built-in category"),
        (GOOD + "redact: x", "7: a pack holds only `rules`"),
    ],
)
def test_a_pack_is_held_to_more(whyred, write, text, expected):
    assert whyred("check", write("tool.yml", text)).returncode == 0
    result = whyred("check", "--pack", "tool.yml")
    assert (result.returncode, result.stdout[: len(expected) + 9]) == (1, f"tool.yml:{expected}")


def test_the_pre_commit_hook_checks_a_config_and_nothing_else(whyred, write):
    (hook,) = yaml.safe_load((CONFIG.parent / ".pre-commit-hooks.yaml").read_bytes())
    changed = [write(name, "rule: []") for name in (".github/whyred.yaml", ".github/workflows/whyred.yml")]
    _program, *arguments = hook["entry"].split()
    result = whyred(*arguments, *(name for name in changed if re.search(hook["files"], name)))
    assert (result.returncode, result.stdout) == (
        1,
        ".github/whyred.yaml:1: unknown key `rule`; did you mean `rules`?\n",
    )
