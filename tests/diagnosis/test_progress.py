"""Pages of progress are skipped, but never with anything else that is in them."""

import pytest

from bot.diagnosis import diagnose
from bot.rules.policy import Policy
from bot.rules.rule import Rule

BEFORE, AFTER = 12_000, 6_000


def amid_progress(line, stamp=""):
    progress = [f"[{i}/20000] Building CXX object src/CMakeFiles/shop.dir/item{i}.cpp.o" for i in range(BEFORE + AFTER)]
    return "".join(f"{stamp}{each}\n" for each in [*progress[:BEFORE], line, *progress[BEFORE:]]).encode()


@pytest.mark.parametrize("stamp", ["", "2025-03-01T10:00:00.1234567Z "])
@pytest.mark.parametrize(
    "error",
    ["src/cart.c:3:5: error: unknown type name 'money_t'", "make: *** No rule to make target 'cart.o'.  Stop.  "],
)
def test_an_error_amid_progress_is_found(error, stamp):
    [cause] = diagnose(amid_progress(error, stamp)).causes
    assert (cause.line, cause.category) == (BEFORE + 1, "build")


def test_a_repositorys_rule_finds_its_line_amid_progress():
    policy = Policy(rules=(Rule(id="licence", match="^no seat left$"),))
    [cause] = diagnose(amid_progress("no seat left"), policy).causes
    assert (cause.line, cause.rule) == (BEFORE + 1, "licence")
