check.log:
  recorded: R 4.2.2, `R CMD check`
  causes:
    - rule: r/error
      category: runtime
      message: 'Error in read.dcf(file = tmpf) : cannot open the connection'

error.log:
  recorded: R
  causes:
    - rule: r/error
      category: runtime
      message: 'Error in rate("NL") : no rate for country'

missing-package.log:
  recorded: R
  causes:
    - rule: r/missing-package
      category: dependency
      message: 'Error in library(ledger) : there is no package called ‘ledger’'

testthat.log:
  recorded: testthat
  causes:
    - rule: r/report
      category: test
      message: rate("DE") (`actual`) not equal to 16 (`expected`).
      location: test-tax.R:2
      tests: [knows the German rate]
    - rule: r/report
      category: test
      message: 'Error in `rate("NL")`: no rate for country'
      location: test-tax.R:5
      tests: [knows the Dutch rate]

testthat-2.log:
  recorded: testthat 2.0, with the reporter of `R CMD check`
  causes:
    - rule: r/old-report
      category: test
      message: 19 not equal to 16.
      location: test-tax.R:3
      tests: [knows the German rate]
    - rule: r/old-report
      category: test
      message: no rate for FR
      location: test-tax.R:6
      tests: [knows the French rate]
