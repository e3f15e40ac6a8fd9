two-causes.log:
  recorded: Catch2 2.13.10
  causes:
    - rule: cpp-tests/catch2
      category: test
      message: REQUIRE( total() == 5 )
      location: tests/c2.cpp:5
      tests: [adds up prices]
    - rule: cpp-tests/catch2
      category: test
      message: no rate for NL
      location: tests/c2.cpp:7
      tests: [finds the rate]
