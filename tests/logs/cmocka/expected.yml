assertion.log:
  recorded: cmocka 1.1.5
  causes:
    - rule: cpp-tests/cmocka
      category: test
      message: 0x6 != 0x5
      location: m.c:5
      tests: [test_totals]
