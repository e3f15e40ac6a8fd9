moved.log:
  base: workspace.base.log
  excused: true
  state: excused
  kind: "The panic stands lower, in a thread with another id."
  recorded: "cargo 1.95.0"
passing-tests-named-error.log:
  base: workspace.base.log
  excused: true
  state: excused
  kind: "Passing tests are added, one of which should panic."
  recorded: "cargo 1.95.0"
namesake.log:
  base: workspace.base.log
  excused: false
  kind: "A test of the same name fails with the same values in a second crate."
  recorded: "cargo 1.95.0"
abort.log:
  base: workspace.base.log
  excused: false
  kind: "The second crate's test binary aborts."
  recorded: "cargo 1.95.0"
other-value.log:
  base: workspace.base.log
  excused: false
  kind: "The same assertion has another left value."
  recorded: "cargo 1.95.0"
build-moved.log:
  base: build.base.log
  excused: true
  state: untested
  kind: "The same type error stands lower, with a wider gutter."
  recorded: "cargo 1.95.0"
build-second-error.log:
  base: build.base.log
  excused: false
  kind: "A second function has the same type error."
  recorded: "cargo 1.95.0"
allowed-warning.log:
  base: mismatch.base.log
  excused: true
  state: untested
  kind: "A warning that is allowed is added beside the error."
  recorded: "cargo 1.95.0"
doctest-moved.log:
  base: doctest-moved.base.log
  excused: true
  state: untested
  kind: "A failed doctest stands lower, and so has another name."
  recorded: "cargo 1.95.0"
