"""What the App makes of a pull request's patches."""

from pathlib import Path

from tests.review.scenes import ON_BASE, failing_pull, finished_run, heading

CHANGES = Path(__file__).parents[1] / "changes"
TAX = 'RATES = {"de": 19, "fr": 20}\n\n\ndef rate(country):\n    return RATES[country]\n'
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
