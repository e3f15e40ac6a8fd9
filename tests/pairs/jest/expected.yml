passing-neighbour-added.log:
  base: total.base.log
  excused: true
  state: excused
  kind: "A passing test whose name holds \"error\" is added next to the failing one, inside its code frame."
  recorded: "jest 29.7.0"
passing-suite-logs-error.log:
  base: total.base.log
  excused: true
  state: excused
  kind: "A passing suite is added that calls console.error."
  recorded: "jest 29.7.0"
suite-cannot-load.log:
  base: total.base.log
  excused: false
  kind: "A second suite fails to load."
  recorded: "jest 29.7.0"
other-value.log:
  base: total.base.log
  excused: false
  kind: "The same test receives another value."
  recorded: "jest 29.7.0"
coverage-improved.log:
  base: coverage.base.log
  excused: true
  state: excused
  kind: "Coverage is higher, and still too low."
  recorded: "jest 29.7.0"
coverage-lowered.log:
  base: coverage.base.log
  excused: false
  kind: "Coverage is lower still."
  recorded: "jest 29.7.0"
earlier-assertion.log:
  base: two-assertions.base.log
  excused: false
  kind: "The test now fails at an earlier assertion, in the same words."
  recorded: "jest 29.7.0"
slow-suite.log:
  base: two-assertions.base.log
  excused: true
  state: excused
  kind: "The suite is slow this time, so Jest prints its duration."
  recorded: "jest 29.7.0"
