renumbered.log:
  base: two.base.log
  excused: true
  state: excused
  kind: "A passing test is added in front, so the failures have other numbers and lines."
  recorded: "node 20.20.2"
file-exits.log:
  base: two.base.log
  excused: false
  kind: "A second test file exits with 1 and prints nothing."
  recorded: "node 20.20.2"
passing-test-logs-error.log:
  state: excused
  base: taxes.base.log
  excused: true
  kind: "A new passing test logs an error."
  recorded: "node 20.20.2"
other-date.log:
  base: other-date.base.log
  excused: false
  kind: "The old failed test gets another date."
  recorded: "node 20.20.2"
