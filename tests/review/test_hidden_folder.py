"""Where the log hides the folder that a tool ran in, the repository's files say which file a path is."""

import pytest

from tests.diagnosis.describe.test_folders import step
from tests.review.scenes import failing_pull

TSC = "src/index.ts(3,7): error TS2304: Cannot find name 'total'."
PYTEST = [
    "rootdir: /home/runner/work/shop/shop/api",
    "=== FAILURES ===",
    "___ test_rate ___",
    "E       assert 4 == 5",
    "test_tax.py:3: AssertionError",
    "=== short test summary info ===",
    "FAILED test_tax.py::test_rate - assert 4 == 5",
    "=== 1 failed in 0.01s ===",
]


@pytest.mark.parametrize(
    ("script", "output", "files", "linked"),
    [
        ("npx tsc", [TSC], ["web/src/index.ts"], "web/src/index.ts"),
        ("npx tsc", [TSC], ["src/index.ts", "web/src/index.ts"], None),
        ("npx tsc", [TSC], ["src/index.ts", "test/fixtures/app/src/index.ts"], "src/index.ts"),
        ("cd web && npx tsc", [TSC], ["src/index.ts", "web/src/index.ts"], "web/src/index.ts"),
        ("npx tsc", [f"/home/runner/work/shop/shop/{TSC}"], ["src/index.ts", "web/src/index.ts"], "src/index.ts"),
        ("pytest", PYTEST, ["api/tests/test_tax.py", "web/test_tax.py"], "api/tests/test_tax.py"),
        ("pytest", PYTEST, ["api/tests/test_tax.py", "api/test_tax.py"], None),
    ],
)
def test_a_path_is_linked_only_if_one_file_fits(new_repo, comment_on, script, output, files, linked):
    repo = new_repo(files=dict.fromkeys(files, ""))
    pull = failing_pull(repo, {"check": step(script, *output).decode()})
    comment = comment_on(pull)
    assert [file for file in files if f"/blob/{pull.sha}/{file}#L3" in comment] == ([linked] if linked else [])
