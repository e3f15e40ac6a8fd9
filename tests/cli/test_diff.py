"""`explain --diff`, on small changes whose logs were recorded from real tools."""

import json
from pathlib import Path

import pytest
import yaml

from tests.standin import actions_log

CHANGES = Path(__file__).parents[1] / "changes"
SUSPECTS = yaml.safe_load((CHANGES / "expected.yml").read_text())
UNAVAILABLE = "curl: (22) The requested URL returned error: 503"
DOWNLOAD = "curl -fsSL https://tools.example.org/v2/linux/tool.tgz -o tool.tgz"


@pytest.fixture
def explain(whyred):
    def explain(log, **others):
        result = whyred("explain", "--format=json", *(f"--{key}={path}" for key, path in others.items()), log)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return explain


@pytest.fixture
def weigh(explain):
    def weigh(name, diff=None):
        others = {} if diff is False else {"diff": diff or CHANGES / f"{name}.diff"}
        return explain(CHANGES / f"{name}.log", base=CHANGES / f"{name}.base.log", **others)

    return weigh


def adding(path, line):
    return f"--- a/{path}\n+++ b/{path}\n@@ -1,0 +2 @@\n+{line}\n"


@pytest.mark.parametrize("name", ["pytest-renamed", "mypy-renamed"])
def test_an_old_failure_in_a_renamed_file_is_the_bases(weigh, name):
    assert (weigh(name, diff=False)["state"], weigh(name)["state"]) == ("failed", "excused")


def test_an_error_on_an_added_line_is_never_excused(weigh, write):
    assert weigh("mypy-rewritten", write("other.diff", adding("README.md", "x")))["state"] == "excused"
    report = weigh("mypy-rewritten")
    assert (report["state"], report["causes"][0]["verdict"]) == ("failed", None)


def test_an_old_error_that_is_reached_through_an_added_line_is_untested(explain, write):
    log, diff = (
        CHANGES / "pytest-renamed.base.log",
        write("call.diff", "--- a/shop/tax.py\n+++ b/shop/tax.py\n@@ -9 +9 @@\n-old\n+new\n"),
    )
    assert (explain(log, base=log)["state"], explain(log, base=log, diff=diff)["state"]) == ("excused", "untested")


@pytest.mark.parametrize("name", ["black-same-file", "gofmt-same-file"])
def test_a_check_of_whole_files_proves_nothing_about_a_changed_one(weigh, write, name):
    behind = "the code behind this failure"
    assert behind in weigh(name)["untested"]
    assert behind not in (weigh(name, write("other.diff", adding("README.md", "x")))["untested"] or "")


@pytest.mark.parametrize(
    ("command", "diff", "verdict"),
    [
        (DOWNLOAD, adding(".github/workflows/ci.yml", f"      - run: {DOWNLOAD}"), None),
        (DOWNLOAD, adding("ci.yml", "    " + DOWNLOAD.replace("linux", "${{ matrix.os }}")), None),
        ("bash ./ci/get.sh", adding("ci/get.sh", DOWNLOAD), None),
        (DOWNLOAD, adding(".github/workflows/ci.yml", "      - run: pytest"), "infrastructure"),
        (DOWNLOAD, adding("README.md", DOWNLOAD), "infrastructure"),
    ],
)
def test_an_outage_excuses_nothing_in_a_step_that_the_diff_edits(explain, write, command, diff, verdict):
    report = explain(write("job.log", actions_log(UNAVAILABLE, command)), diff=write("change.diff", diff))
    assert report["causes"][0]["verdict"] == verdict


@pytest.mark.parametrize(("before", "verdict"), [(DOWNLOAD, "infrastructure"), (DOWNLOAD.replace("v2", "v1"), None)])
def test_with_no_diff_the_bases_log_shows_whether_the_step_was_edited(explain, write, before, verdict):
    base = write("base.log", actions_log("", before, exit_code=0))
    assert explain(write("job.log", actions_log(UNAVAILABLE, DOWNLOAD)), base=base)["causes"][0]["verdict"] == verdict


@pytest.mark.parametrize(("diff", "fault"), [("missing.diff", "No such file"), ("job.log", "no unified diff")])
def test_a_bad_diff_is_a_usage_error(whyred, write, diff, fault):
    result = whyred("explain", "--diff", diff, write("job.log", actions_log(UNAVAILABLE)))
    assert (result.returncode, result.stdout) == (2, "")
    assert "--diff" in result.stderr
    assert fault in result.stderr


@pytest.mark.parametrize("name", SUSPECTS)
def test_the_first_suspect(explain, name):
    suspects = explain(CHANGES / f"{name}.log", diff=CHANGES / f"{name}.diff")["causes"][0]["suspects"]
    if SUSPECTS[name] is None:
        assert suspects == []
        return
    first, (place, why) = suspects[0], SUSPECTS[name]
    assert place in [f"{first['path']}:{line}" for line in range(first["first_line"], first["last_line"] + 1)]
    assert first["why"].startswith(why)


def test_an_installed_copy_is_placed_only_where_the_project_keeps_its_packages(explain, write):
    log, diff = CHANGES / "python-installed.log", CHANGES / "python-installed.diff"
    vendored = write("vendored.diff", diff.read_text().replace("src/shop", "vendor/lib/shop"))
    assert explain(log, diff=diff)["causes"][0]["location"] == "src/shop/tax.py:5"
    assert explain(log, diff=vendored)["causes"][0]["location"].startswith("tests/test_tax.py")


def test_the_terminal_shows_the_lines_and_obeys_none_of_them(whyred):
    diff = (CHANGES / "go-panic.diff").read_text().replace("len(c.Prices)]", "len(c.Prices)] // \x1b]0;x\x07")
    shown = whyred("explain", "--diff", "-", CHANGES / "go-panic.log", stdin=diff).stdout
    assert "It fails in a line that this change adds, at cart.go:10" in shown
    assert "return c.Prices[len(c.Prices)] // \\x1b]0;x\\x07" in shown


def test_a_lint_error_that_the_diff_only_pushed_down_is_excused(explain, write):
    base = CHANGES / "mypy-rewritten.base.log"
    log = write("job.log", base.read_text().replace("cart.py:2", "cart.py:3"))
    diff = write("above.diff", adding("shop/cart.py", "    # In cents."))
    assert (explain(log, base=base)["state"], explain(log, base=base, diff=diff)["state"]) == ("untested", "excused")
