check.log:
  recorded: Boost.Test
  causes:
    - rule: cpp-tests/boost
      category: test
      message: check 2 + 4 == 5 has failed [6 != 5]
      location: tests/b.cpp:5
      tests: [cart/totals]
