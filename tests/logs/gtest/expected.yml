crash.log:
  recorded: GoogleTest
  causes:
    - rule: shell/crashed
      category: crash
      message: 'bash: line 1: 26616 Segmentation fault      build/cart_test'
      tests: [Crash.Null]

parameters.log:
  recorded: GoogleTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Value of: GetParam() < 5'
      location: tests/cart_test.cpp:13
      tests: [All/Sizes.Fit/1]

passing.log:
  recorded: GoogleTest
  causes: []

two-causes.log:
  recorded: GoogleTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Expected equality of these values:'
      location: tests/cart_test.cpp:7
      tests: [Cart.Totals]
    - rule: gtest/exception
      category: test
      message: C++ exception with description "map::at" thrown in the test body.
      tests: [Tax.Dutch, Tax.French]
step.log:
  recorded: GoogleTest 1.18
  causes:
  - rule: gtest/assertion
    message: 'Expected equality of these values: 2 + 4'
    location: cart_test.cpp:4
    tests:
    - Cart.Total
    reproduce: cmake --build build && GTEST_FILTER=Cart.Total ./build/cart_test
