check.log:
  recorded: Autoconf and Automake
  causes:
    - rule: unknown/test-report
      category: test
      message: expected 3 refunds, got 2
      tests: [refunds.sh]
      reproduce: make check TESTS=refunds.sh

configure.log:
  recorded: Autoconf and Automake
  causes:
    - rule: autotools/configure
      category: configuration
      message: libledger is required
