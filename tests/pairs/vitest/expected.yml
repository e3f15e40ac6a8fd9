moved.log:
  base: total.base.log
  excused: true
  state: excused
  kind: "The failing test stands lower, and a passing file is added."
  recorded: "vitest 3.2.7"
unhandled-rejection.log:
  base: total.base.log
  excused: false
  kind: "A passing test leaves a rejected promise behind."
  recorded: "vitest 3.2.7"
namesake.log:
  base: total.base.log
  excused: false
  kind: "A test of the same name and body fails in another file."
  recorded: "vitest 3.2.7"
bail-in-config.log:
  base: bail-in-config.base.log
  excused: true
  state: untested
  kind: "`bail` in the config leaves out the test that the change breaks."
  recorded: "vitest 3.2.7"
skips.log:
  base: skips.base.log
  excused: true
  state: excused
  kind: "Skipped tests and those yet to be written make up the total."
  recorded: "vitest 3.2.7"
