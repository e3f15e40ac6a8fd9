two-causes.log:
  recorded: doctest 2.4.9
  causes:
    - rule: cpp-tests/doctest
      category: test
      message: CHECK( 2 + 4 == 5 ) is NOT correct!
      location: d.cpp:4
      tests: [adds up prices]
    - rule: cpp-tests/doctest
      category: test
      message: 'test case THREW exception: no rate for NL'
      location: d.cpp:5
      tests: [finds the rate]
