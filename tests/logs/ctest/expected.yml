flaky.log:
  recorded: CTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Expected equality of these values:'
      location: tests/cart_test.cpp:7
      tests: [Cart.Totals]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R 'Cart\.Totals'
  flaky: [shaky]

gtest-binary.log:
  recorded: CTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Expected equality of these values:'
      location: tests/cart_test.cpp:7
      tests: [Cart.Totals]

gtest.log:
  recorded: CTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Expected equality of these values:'
      location: tests/cart_test.cpp:7
      tests: [Cart.Totals]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R 'Cart\.Totals'

quiet.log:
  recorded: CTest
  causes:
    - rule: unknown/failed-test
      category: test
      message: Cart.Totals failed
      tests: [Cart.Totals]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R 'Cart\.Totals'

segfault.log:
  recorded: CTest
  causes:
    - rule: ctest/crashed
      category: crash
      message: Crash.Null (SEGFAULT)
      tests: [Crash.Null]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R 'Crash\.Null'

timeout.log:
  recorded: CTest
  causes:
    - rule: ctest/timeout
      category: timeout
      message: Timeout   1.03 sec
      tests: [slow]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R slow

verbose.log:
  recorded: CTest
  causes:
    - rule: gtest/assertion
      category: test
      message: 'Expected equality of these values:'
      location: tests/cart_test.cpp:7
      tests: [Cart.Totals]
      reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R 'Cart\.Totals'
assert.log:
  recorded: CMake 3.25
  causes:
  - rule: cc/assertion
    message: Assertion `1 == 2' failed.
    location: t.c:3
    tests:
    - cart
    reproduce: cmake --build build && ctest --test-dir build --output-on-failure -R cart

not-run.log:
  recorded: CTest 3.25, with a test whose program was not built
  causes:
    - rule: ctest/not-run
      category: configuration
      message: totals (Not Run)
      tests: [totals]
