"""A location is the project's own file, not a harness or a dependency."""

from bot.diagnosis import diagnose


def unittest_log(error, *tests):
    lines = []
    for name in tests:
        lines += ["=" * 70, f"FAIL: test_{name} (tests.test_{name}.Case.test_{name})", "-" * 70]
        lines += ["Traceback (most recent call last):", f'  File "tests/test_{name}.py", line 7, in test_{name}']
        lines += ["    run()", '  File "tests/helpers.py", line 40, in run', "    check()", error, ""]
    return "\n".join([*lines, "FAILED (failures=1)\n"]).encode()


def test_an_assertion_in_a_helper_is_placed_at_its_caller_and_stays_one_cause():
    [cause] = diagnose(unittest_log("AssertionError: 1 != 0", "tax", "cart")).causes
    assert (str(cause.location), len(cause.tests)) == ("tests/test_tax.py:7", 2)


def test_a_helpers_own_bug_is_placed_there():
    [cause] = diagnose(unittest_log("NameError: name 'check' is not defined", "tax")).causes
    assert str(cause.location) == "tests/helpers.py:40"


def test_the_tests_file_is_preferred_to_a_dependency():
    log = b"""FAIL src/tax.test.ts
  \xe2\x97\x8f Test suite failed to run

    Unable to process the file

      at compile (node_modules/ts-jest/dist/compiler.js:164:27)

Tests:       1 failed, 1 total
"""
    assert str(diagnose(log).causes[0].location) == "src/tax.test.ts"
