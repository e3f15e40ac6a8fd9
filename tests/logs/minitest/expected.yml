test-unit.log:
  recorded: test-unit
  causes:
    - rule: minitest/test-unit-error
      category: test
      message: 'KeyError: key not found: "NL"'
      location: lib/tax.rb:4
      tests: [TaxTest#test_dutch]
    - rule: minitest/test-unit-assertion
      category: test
      message: <16> expected but was
      location: unit/tax_test.rb:6
      tests: [TaxTest#test_german]

two-causes.log:
  recorded: Minitest
  causes:
    - rule: minitest/failure
      category: test
      message: 'Expected: 16'
      location: test/tax_test.rb:6
      tests: [TaxTest#test_german]
      reproduce: bundle exec rake test TESTOPTS=--name=test_german
    - rule: minitest/error
      category: test
      message: 'KeyError: key not found: "NL"'
      location: lib/tax.rb:4
      tests: [TaxTest#test_dutch]
      reproduce: bundle exec rake test TESTOPTS=--name=test_dutch

verbose.log:
  recorded: Minitest
  causes:
    - rule: minitest/error
      category: test
      message: 'KeyError: key not found: "NL"'
      location: lib/tax.rb:4
      tests: [TaxTest#test_dutch]
      reproduce: bundle exec rake test TESTOPTS=--name=test_dutch
    - rule: minitest/failure
      category: test
      message: 'Expected: 16'
      location: test/tax_test.rb:6
      tests: [TaxTest#test_german]
      reproduce: bundle exec rake test TESTOPTS=--name=test_german

reporters.log:
  recorded: minitest-reporters 1.0, with its progress reporter
  causes:
    - rule: minitest/reporters
      category: test
      message: 'KeyError: key not found: "FR"'
      location: test/tax_test.rb:11
      tests: [test_french]
    - rule: minitest/reporters
      category: test
      message: 'Expected: 16'
      location: test/tax_test.rb:7
      tests: [test_german]
