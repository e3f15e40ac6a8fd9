passing-neighbour-added.log:
  base: total.base.log
  excused: true
  kind: "A passing test whose name holds \"error\" is added next to the failing one, inside its code frame."
  recorded: "jest 29.7.0"
passing-suite-logs-error.log:
  undecidable: Jest prints the console call before it names the suite, so it reads as part of the report above.
  base: total.base.log
  excused: true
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
