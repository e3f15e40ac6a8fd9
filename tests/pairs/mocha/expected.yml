first-mended.log:
  base: two.base.log
  excused: true
  state: untested
  kind: "The first of two failures is mended, so the second has another number."
  recorded: "mocha 10.8.2"
passing-tests-named-error.log:
  base: two.base.log
  excused: true
  state: excused
  kind: "A passing suite is added whose titles hold \"error\" and \"fails\"."
  recorded: "mocha 10.8.2"
one-mended-one-broken.log:
  base: two.base.log
  excused: false
  kind: "One old failure is mended and another test is broken, so the count is the same."
  recorded: "mocha 10.8.2"
failure-before-hang.log:
  base: dots.base.log
  excused: false
  kind: "A test fails among the dots before the old hang."
  recorded: "mocha 10.8.2"
long-diff-deep.log:
  base: long-diff.base.log
  excused: false
  kind: "A long diff differs in one more place, far down."
  recorded: "mocha 10.8.2"
passing-test-logs-error.log:
  base: taxes.base.log
  excused: true
  state: excused
  kind: "A new passing test logs an error."
  recorded: "mocha 10.8.2"
new-test-logs.log:
  base: new-test-logs.base.log
  excused: true
  state: excused
  kind: "A new test that passes prints an error with its stack."
  recorded: "mocha"
tap-counts.log:
  base: tap-counts.base.log
  excused: true
  state: excused
  kind: "The counts follow the last failed test, and are not its message."
  recorded: "mocha -R tap"
suite-renumbered.log:
  base: suite-renumbered.base.log
  excused: true
  state: excused
  kind: "The first of two failed suites is mended, so the other's heading follows no report."
  recorded: "mocha"
