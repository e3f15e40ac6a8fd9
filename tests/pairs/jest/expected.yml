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
