two-causes.log:
  recorded: CppUnit 1.15
  causes:
    - rule: cpp-tests/cppunit
      category: test
      message: equality assertion failed
      location: tax_test.cpp:6
      tests: ['TaxTest::german']
    - rule: cpp-tests/cppunit-exception
      category: test
      message: no rate for FR
      tests: ['TaxTest::french']
