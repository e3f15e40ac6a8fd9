compare.log:
  recorded: Qt Test 5.15
  causes:
    - rule: cpp-tests/qt
      category: test
      message: Compared values are not the same
      location: tst_cart.cpp:5
      tests: ['CartTest::totals()']
