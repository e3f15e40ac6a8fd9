compile.log:
  recorded: Perl
  causes:
    - rule: perl/compile-error
      category: build
      message: Global symbol "$total" requires explicit package name (did you forget to
      location: bin/r.pl:3

missing-module.log:
  recorded: prove
  causes:
    - rule: perl/missing-module
      category: dependency
      message: Can't locate Till/Ledger.pm in @INC
      location: t/tax.t:2

prove.log:
  recorded: prove
  causes:
    - rule: perl/report
      category: test
      message: Failed test 'knows the German rate'
      location: t/tax.t:3
      tests: [knows the German rate]
      reproduce: prove -lv t/tax.t

died-among-warnings.log:
  recorded: prove
  causes:
    - rule: perl/test-died
      category: test
      message: no rates
      location: lib/Tax.pm:2

unnamed.log:
  recorded: Test::More under `prove`, with a test that has no name
  causes:
    - rule: perl/unnamed-report
      category: test
      message: Failed test at t/tax.t line 3
      location: t/tax.t:3
      tests: ['t/tax.t:3']
