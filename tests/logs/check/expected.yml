assertion.log:
  recorded: Check 0.15.2
  causes:
    - rule: cpp-tests/unity-or-check
      category: test
      message: 'Assertion ''2 + 4 == 5'' failed: 2 + 4 == 6, 5 == 5'
      location: k.c:2
      tests: [test_totals]
