memory.log:
  recorded: PHP
  causes:
    - rule: php/out-of-memory
      category: resource
      message: Allowed memory size of 67108864 bytes exhausted (tried to allocate 268439552
      location: bin/big.php:2

phpcs.log:
  recorded: PHP_CodeSniffer
  causes:
    - rule: php/phpcs
      category: lint
      message: Header blocks must be separated by a single blank
      location: src/Tax.php:1
      reproduce: vendor/bin/phpcs src/Tax.php

syntax.log:
  recorded: PHP
  causes:
    - rule: php/syntax-error
      category: build
      message: syntax error, unexpected token "echo", expecting "," or ";"
      location: bin/bad.php:3
      reproduce: php -l bin/bad.php

uncaught.log:
  recorded: PHP
  causes:
    - rule: php/fatal
      category: runtime
      message: 'InvalidArgumentException: no rate for country'
      location: src/Tax.php:3

time-limit.log:
  recorded: PHP, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; php a.php`, framed as an Actions step
  causes:
    - rule: php/time-limit
      category: timeout
      message: Maximum execution time of 1 second exceeded
      location: a.php:2

phpt.log:
  recorded: PHP 8.2's `run-tests.php --show-diff`, with the kernel's version rewritten
  causes:
    - rule: php/phpt
      category: test
      message: Rates are read
      location: tests/rates.phpt
      tests: [tests/rates.phpt]

logged-exception.log:
  recorded: PHP 8
  causes:
    - rule: php/logged-exception
      category: runtime
      message: 'DivisionByZeroError: Division by zero'
      location: src/Basket.php:3
