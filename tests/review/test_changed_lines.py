"""What the App makes of a pull request's patches."""

from pathlib import Path

import pytest

from tests.review.scenes import ON_BASE, failing_pull, finished_run, heading, traceback_log

CHANGES = Path(__file__).parents[1] / "changes"
TAX = 'RATES = {"de": 19, "fr": 20}\n\n\ndef rate(country):\n    return RATES[country]\n'
OLD_TAX = TAX.replace("[country]", ".get(country)")
ADDS = "It fails in a line that this change adds"
CART = "def total(prices: list[int]) -> str:\n    return sum(prices)\n"
TESTS = "from shop.tax import gross\n\n\ndef test_spain():\n    assert gross(100, 'es') == 121\n"


def recorded(name):
    return (CHANGES / f"{name}.log").read_text()


def test_an_old_failure_in_a_renamed_file_is_the_bases(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": TAX, "tests/test_tax.py": TESTS})
    finished_run(repo, {"test": recorded("pytest-renamed.base")})
    files = {"shop/tax.py": None, "shop/vat.py": TAX, "tests/test_tax.py": None, "tests/test_vat.py": TESTS}
    assert heading(comment_on(failing_pull(repo, {"test": recorded("pytest-renamed")}, files=files))) == ON_BASE


def test_an_error_on_an_added_line_is_never_excused(new_repo, comment_on):
    repo = new_repo(files={"shop/cart.py": CART})
    finished_run(repo, {"test": recorded("mypy-rewritten.base")})
    files = {"shop/cart.py": CART.replace("sum", "max")}
    comment = comment_on(failing_pull(repo, {"test": recorded("mypy-rewritten")}, files=files))
    assert heading(comment).startswith("### ❌")
    assert "here it is on a line that the change adds" in comment


def failing_at(line, path="shop/tax.py"):
    return traceback_log(path=path).replace("line 4,", f"line {line},")


def test_the_changed_lines_are_quoted_and_linked(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": OLD_TAX})
    pull = failing_pull(repo, {"test": failing_at(5)}, files={"shop/tax.py": TAX, "logo.png": "\0"})
    link = f"[`shop/tax.py:5`]({repo.html_url}/blob/{pull.sha}/shop/tax.py#L5)"
    lines = " def rate(country):\n-    return RATES.get(country)\n+    return RATES[country]"
    assert f"{ADDS}, at {link}:\n```diff\n{lines}\n```" in comment_on(pull)


def test_an_installed_copy_is_placed_in_the_repository(new_repo, comment_on):
    repo = new_repo(files={"src/shop/tax.py": TAX})
    pull = failing_pull(repo, {"test": failing_at(5, "/opt/venv/lib/python3.12/site-packages/shop/tax.py")})
    assert f"At [`src/shop/tax.py:5`]({repo.html_url}/blob/{pull.sha}/src/shop/tax.py#L5)" in comment_on(pull)


@pytest.mark.parametrize(("line", "is_added"), [(8, True), (5, False)])
def test_the_test_merges_lines_are_numbered_as_in_the_head(new_repo, comment_on, line, is_added):
    repo = new_repo(files={"shop/tax.py": OLD_TAX})
    pull, above = repo.pull(files={"shop/tax.py": TAX}), "import os\nimport re\n\n"
    repo.commit({"shop/tax.py": above + OLD_TAX})
    pull.remake_test_merge({"shop/tax.py": above + TAX})
    finished_run(pull, {"test": pull.checking_out(failing_at(line))})
    assert (f"{ADDS}, at [`shop/tax.py:5`]" in comment_on(pull)) == is_added


@pytest.mark.parametrize("base_edits_it", [False, True])
def test_beyond_the_files_that_github_compares_only_an_equal_file_keeps_its_lines(new_repo, comment_on, base_edits_it):
    repo = new_repo(files={"shop/tax.py": OLD_TAX})
    pull = repo.pull(files={"shop/tax.py": TAX})
    repo.commit({f"docs/{number}.md": "x" for number in range(300)})
    pull.remake_test_merge({"shop/tax.py": "\n" + TAX} if base_edits_it else {})
    finished_run(pull, {"test": pull.checking_out(failing_at(5))})
    assert (ADDS in comment_on(pull)) != base_edits_it


def test_a_file_with_no_patch_is_only_called_changed(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": OLD_TAX})
    comment = comment_on(failing_pull(repo, {"test": failing_at(5)}, files={"shop/tax.py": TAX + "pass\n" * 30_000}))
    assert "a file that this PR changes" in comment
    assert "```diff" not in comment


def test_the_last_of_3000_files_is_found(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": OLD_TAX})
    files = {f"a/{number}.py": f"def f{number}():\n    pass\n" for number in range(2999)} | {"shop/tax.py": TAX}
    assert ADDS in comment_on(failing_pull(repo, {"test": failing_at(5)}, files=files))


def test_a_patch_is_redacted_inert_and_not_logged(app, new_repo, comment_on):
    repo = new_repo(config="redact: ['ACME-[0-9]+']", files={"shop/tax.py": OLD_TAX})
    added = 'DB_PASSWORD = "hunter2"  # ACME-77\n```\n@mallory <img src=marmalade>\n'
    comment = comment_on(failing_pull(repo, {"test": failing_at(5)}, files={"shop/tax.py": TAX + added}))
    assert '+DB_PASSWORD = "[redacted]"  # [redacted-2]\n+```\n+@mallory <img src=marmalade>\n````' in comment
    assert "marmalade" not in app.output


def test_no_patch_is_quoted_while_the_patterns_that_redact_are_broken(new_repo, comment_on):
    repo = new_repo(config="redact: ['(']", files={"shop/tax.py": OLD_TAX})
    assert "RATES" not in comment_on(failing_pull(repo, {"test": failing_at(5)}, files={"shop/tax.py": TAX}))
