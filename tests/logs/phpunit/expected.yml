passing.log:
  recorded: PHPUnit 9.6.7
  causes: []

testdox.log:
  recorded: PHPUnit 9.6.7
  causes:
    - rule: phpunit/assertion
      category: test
      message: Failed asserting that 19 is identical to 16.
      location: tests/TaxTest.php:8
      tests: [German]

two-causes.log:
  recorded: PHPUnit 9.6.7
  causes:
    - rule: phpunit/report
      category: test
      message: 'InvalidArgumentException: no rate for country'
      location: src/Tax.php:3
      tests: ['Till\Tests\TaxTest::testRate with data set #0', 'Till\Tests\TaxTest::testRate with data set "french"']
      reproduce: vendor/bin/phpunit --filter testRate
    - rule: phpunit/assertion
      category: test
      message: Failed asserting that 19 is identical to 16.
      location: tests/TaxTest.php:8
      tests: ['Till\Tests\TaxTest::testGerman']
      reproduce: vendor/bin/phpunit --filter testGerman

parse-error.log:
  recorded: PHPUnit 9.6
  causes:
    - rule: php/syntax-error
      category: build
      message: syntax error, unexpected token "{", expecting variable
      location: src/Cart.php:2
      reproduce: php -l src/Cart.php

phpt.log:
  recorded: PHPUnit 9.6, on `.phpt` files
  causes:
    - rule: phpunit/assertion
      category: test
      message: Failed asserting that two strings are equal.
      location: /app/tests/rates.phpt:6
      tests: [/app/tests/rates.phpt]
