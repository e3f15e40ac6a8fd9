# PHP itself, .phpt tests, and PHP's linters and analysers.
rules:
  - id: fatal
    match: '^\S*?(?:PHP )?Fatal error: +(?:Uncaught )?(?P<message>.+?)(?: in (?P<file>\S+?)(?::| on line )(?P<line>\d+))?$'
    unless: ['^Fatal error: [^/\\]*$']
    generic: true
    title: Fatal error
    examples:
      match: ["PHP Fatal error:  Uncaught InvalidArgumentException: no rate in /app/src/Tax.php:3"]

  # An exception turned into text, as frameworks log it and Laravel's tests quote it.
  - id: logged-exception
    match: '^\s*(?:Next )?(?P<message>[\w\\]*(?:Error|Exception): .+) in (?P<file>\S+\.php):(?P<line>\d+)$'
    followed_by: '^\s*Stack trace:$'
    within: 1
    weight: hint
    generic: true
    title: Unhandled exception
    examples:
      match: ["DivisionByZeroError: Division by zero in /app/src/Basket.php:28\nStack trace:"]

  - id: syntax-error
    match: '^\S*?(?:PHP )?(?:Parse error: +|Fatal error: +Uncaught ParseError: )(?P<message>.+) in (?P<file>\S+?)(?::| on line )(?P<line>\d+)$'
    category: build
    title: Syntax error
    reproduce: php -l {file}
    examples:
      match:
        - "PHP Parse error:  syntax error, unexpected token \"echo\" in bin/bad.php on line 3"
        - "PHP Fatal error:  Uncaught ParseError: syntax error, unexpected token \"{\" in /app/Cart.php:2"

  - id: out-of-memory
    match: 'Allowed memory size of \d+ bytes exhausted'
    category: resource
    title: PHP reached its memory limit
    advice: Raise `memory_limit`, or find what holds the memory.
    examples:
      match: ["PHP Fatal error:  Allowed memory size of 67108864 bytes exhausted"]

  - id: time-limit
    match: '^(?:PHP )?Fatal error: +Maximum execution time of '
    category: timeout
    title: PHP reached its time limit
    advice: Raise `max_execution_time`, or find what takes the time.
    examples:
      match: ["PHP Fatal error:  Maximum execution time of 30 seconds exceeded in /app/import.php on line 2"]

  - id: no-autoloader
    match: '^(?:PHP )?Fatal error: .*Failed opening required \S*vendor/autoload\.php'
    category: dependency
    title: Composer's packages are not installed
    advice: Run `composer install` in an earlier step.
    examples:
      match: ["PHP Fatal error:  Uncaught Error: Failed opening required 'vendor/autoload.php' (include_path='.') in /app/import.php:2"]

  - id: frame
    role: frame
    match: '^(?:#\d+ (?P<file>\S+\.php)\((?P<line>\d+)\): |\s*(?:[│╵] |at |#\d+  )?(?P<file>\S+\.phpt?):(?P<line>\d+)$)'
    examples:
      match: ["#0 /app/bin/report.php(3): rate()", "/app/tests/TaxTest.php:8"]

  - id: phpt
    role: test-fail
    match: '^(?:TEST \d+/\d+ \[.*\])?(?:FAIL|BORK|LEAK) (?P<message>.+) \[(?P<test>(?P<file>\S+\.phpt))\]'
    before: 12
    category: test
    title: A test's output differs
    reproduce: php run-tests.php {test}
    examples:
      match: ["FAIL Rates are read [tests/rates.phpt]"]

  - id: phpcs
    match: '^ *(?P<line>\d+) \| (?:ERROR|WARNING) +\| (?:\[.\] )?(?P<message>.+)'
    preceded_by: '^FILE: (?P<file>.+)'
    within: 50
    category: lint
    title: PHP_CodeSniffer found a violation
    reproduce: vendor/bin/phpcs {file}
    examples:
      match: ["FILE: /app/src/Tax.php\n 2 | ERROR | [x] Opening brace should be on a new line"]

  - id: phpstan
    match: '^  :?(?P<line>\d+) {2,}(?P<message>\S.*)'
    preceded_by: '^  Line +(?P<file>\S+\.php)'
    within: 30
    category: lint
    title: PHPStan found an error
    examples:
      match: ["  Line   src/Tax.php\n ------ ------\n  12     Undefined variable: $rate"]

  - id: psalm
    match: '^ERROR: (?P<message>(?:\w+) - (?P<file>\S+\.php):(?P<line>\d+):\d+ - .+)'
    category: lint
    title: Psalm found an error
    examples:
      match: ["ERROR: UndefinedVariable - src/Tax.php:12:9 - Cannot find referenced variable $rate"]

  - id: unformatted
    match: '^ +\d+\) (?P<file>\S+\.php)(?: \([\w, ]+\))?$'
    category: lint
    title: Files are not formatted
    advice: Run `php-cs-fixer fix` and commit the result.
    reproduce: vendor/bin/php-cs-fixer fix --dry-run --diff
    examples:
      match: ["   1) src/Tax.php (braces_position, single_quote)"]

  - id: totals
    role: wrapper
    match: '^(?: \[ERROR\] Found \d+ errors?|FOUND \d+ (?:ERROR|WARNING)|Errors parsing \S+$|Found \d+ of \d+ files that can be fixed)'
    examples:
      match: [" [ERROR] Found 2 errors"]
