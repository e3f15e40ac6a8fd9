moved.log:
  base: table.base.log
  excused: true
  state: excused
  kind: "The failing check stands lower, and a passing package is added."
  recorded: "go 1.26.3"
more-rows.log:
  base: table.base.log
  excused: false
  kind: "One more row of the table fails."
  recorded: "go 1.26.3"
namesake.log:
  base: table.base.log
  excused: false
  kind: "A test of the same name fails with the same values in another package."
  recorded: "go 1.26.3"
other-package-does-not-build.log:
  base: table.base.log
  excused: false
  kind: "Another package does not compile."
  recorded: "go 1.26.3"
other-package-exits.log:
  base: table.base.log
  excused: false
  kind: "Another package's test binary exits and prints nothing."
  recorded: "go 1.26.3"
passing-test-logs-error.log:
  base: shuffled.base.log
  excused: true
  state: excused
  kind: "A passing test that logs an error is added, and the seed differs."
  recorded: "go 1.26.3"
panic-moved.log:
  base: panic.base.log
  excused: true
  state: untested
  kind: "The same panic has other lines, addresses and goroutine numbers."
  recorded: "go 1.26.3"
vet-moved.log:
  base: vet.base.log
  excused: true
  state: untested
  kind: "The same finding stands lower."
  recorded: "go 1.26.3"
vet-one-more.log:
  base: vet.base.log
  excused: false
  kind: "The file has the same finding twice."
  recorded: "go 1.26.3"
backoff.log:
  base: backoff.base.log
  excused: false
  kind: "A compared duration is now wrong in another way."
panic-address.log:
  base: panic-address.base.log
  excused: true
  state: untested
  kind: "The same panic, with another address in a frame."
size-about-the-same.log:
  base: budget.base.log
  excused: true
  state: excused
  kind: "A size over its limit differs a little, and so does the time."
  recorded: "go 1.26.3"
size-grown.log:
  base: budget.base.log
  excused: false
  kind: "A size over its limit has tripled."
  recorded: "go 1.26.3"
earlier-assertion.log:
  base: budget.base.log
  excused: true
  state: untested
  kind: "Only the line's number shows that the test fails earlier."
  recorded: "go 1.26.3"
