"""The comment lists the files and places of a cause with many errors, each linked from the repository's root."""

import pytest

from tests.diagnosis.describe.test_folders import step
from tests.review.scenes import failing_pull


def mypy_log(script, *places):
    return step(script, *(f'{place}: error: Name "total" is not defined  [name-defined]' for place in places)).decode()


def test_places_are_counted_and_linked(new_repo, comment_on):
    repo = new_repo(files={"svc/shop/cart.py": "", "svc/shop/tax.py": "", "shop/cart.py": ""})
    log = mypy_log("cd svc && mypy .", "shop/cart.py:3", "shop/cart.py:3", "shop/cart.py:9", "shop/tax.py:1")
    pull = failing_pull(repo, {"types": log})
    comment, shop = comment_on(pull), f"{repo.html_url}/blob/{pull.sha}/svc/shop"
    assert "4 errors" in comment
    assert "3 places in 2 files" in comment
    assert f"3 errors, at lines [3]({shop}/cart.py#L3) and [9]({shop}/cart.py#L9)" in comment
    assert f"[`svc/shop/tax.py`]({shop}/tax.py#L1): 1 error, at line [1]({shop}/tax.py#L1)" in comment
    assert "cd svc && mypy ." in comment


@pytest.mark.parametrize(
    ("script", "path", "files", "command"),
    [
        ("mypy .", "shop/cart.py", ["svc/shop/cart.py"], "cd svc && mypy ."),
        ("mypy .", "shop/cart.py", ["svc/shop/cart.py", "shop/cart.py"], "mypy ."),
        ("make types", "shop/cart.py", ["svc/shop/cart.py", "Makefile"], "make types"),
        ("make types", "svc/shop/cart.py", ["svc/shop/cart.py", "svc/Makefile"], "cd svc && make types"),
        ("make types", "svc/shop/cart.py", ["svc/shop/cart.py", "docs/Makefile"], "make types"),
    ],
)
def test_the_list_of_files_gives_a_command_its_working_directory(new_repo, comment_on, script, path, files, command):
    pull = failing_pull(new_repo(files=dict.fromkeys(files, "")), {"types": mypy_log(script, f"{path}:3")})
    assert f"```sh\n{command}\n" in comment_on(pull)


def test_a_file_that_the_repository_lacks_is_listed_without_a_link(new_repo, comment_on):
    log = mypy_log("mypy .", "shop/cart.py:3", "generated/api.py:7")
    comment = comment_on(failing_pull(new_repo(files={"shop/cart.py": ""}), {"types": log}))
    assert "- `generated/api.py`: 1 error, at line 7" in comment


@pytest.mark.parametrize(("config", "start"), [("vitest.config.ts", ""), ("app/vite.config.js", "cd app && ")])
def test_vitest_is_started_where_its_config_is(new_repo, comment_on, config, start):
    report = [" FAIL  tax.test.js > rounds", "TypeError: rate is not a function", " ❯ tax.test.js:3:1"]
    log = step("npx vitest run", " RUN  v3.2.7 /home/runner/work/shop/shop/app", *report).decode()
    pull = failing_pull(new_repo(files={config: "", "app/tax.test.js": ""}), {"test": log})
    assert f"```sh\n{start}npx vitest run tax.test.js -t rounds\n" in comment_on(pull)
