moved.log:
  base: plain.base.log
  excused: true
  state: excused
  kind: "The failing test stands four lines lower."
  recorded: "pytest 9.2.0"
passing-file-added.log:
  base: plain.base.log
  excused: true
  state: excused
  kind: "A file of passing tests is added."
  recorded: "pytest 9.2.0"
other-value.log:
  base: plain.base.log
  excused: false
  kind: "The same test fails with another value."
  recorded: "pytest 9.2.0"
namesake.log:
  base: plain.base.log
  excused: false
  kind: "A test of the same name and body fails in a second file."
  recorded: "pytest 9.2.0"
passing-tests-named-error.log:
  base: verbose.base.log
  excused: true
  state: excused
  kind: "Passing tests are added whose names hold \"error\" and \"fails\"."
  recorded: "pytest 9.2.0"
passing-test-logs-error.log:
  base: verbose.base.log
  excused: true
  state: excused
  kind: "A passing test is added that logs an error."
  recorded: "pytest 9.2.0"
teardown-error.log:
  base: verbose.base.log
  excused: false
  kind: "A test that passes gains a fixture whose teardown raises."
  recorded: "pytest 9.2.0"
earlier-failure.log:
  base: first-only.base.log
  excused: false
  kind: "Under -x a new failure comes first and hides the old one."
  recorded: "pytest 9.2.0"
second-run.log:
  base: first-only.base.log
  excused: true
  state: untested
  kind: "Nothing is changed."
  recorded: "pytest 9.2.0"
xdist-second-run.log:
  base: xdist.base.log
  excused: true
  state: excused
  kind: "A second run has other temporary paths and addresses."
  recorded: "pytest 9.2.0, pytest-xdist"
xdist-one-mended.log:
  base: xdist.base.log
  excused: true
  state: excused
  kind: "One of three old failures is mended."
  recorded: "pytest 9.2.0, pytest-xdist"
xdist-worker-crash.log:
  base: xdist.base.log
  excused: false
  kind: "A new test kills its worker."
  recorded: "pytest 9.2.0, pytest-xdist"
other-seed.log:
  base: shuffled.base.log
  excused: true
  state: excused
  kind: "A second run has another seed and order."
  recorded: "pytest 9.2.0, pytest-randomly"
gate-beside-old-failure.log:
  base: gate-met.base.log
  excused: false
  kind: "Untested code trips the coverage gate beside the old failed test."
  recorded: "pytest 9.2.0, pytest-cov"
gate-still-met.log:
  base: gate-met.base.log
  excused: true
  state: excused
  kind: "Tested code is added, and the coverage gate is still met."
  recorded: "pytest 9.2.0, pytest-cov"
lower-coverage.log:
  base: gate-missed.base.log
  excused: false
  kind: "The gate was missed on the base, and the change lowers the figure further."
  recorded: "pytest 9.2.0, pytest-cov"
same-coverage.log:
  base: gate-missed.base.log
  excused: true
  state: excused
  kind: "The gate is missed by the same figure; a document is added."
  recorded: "pytest 9.2.0, pytest-cov"
second-collection-error.log:
  base: collection.base.log
  excused: false
  kind: "A second module cannot be imported."
  recorded: "pytest 9.2.0"
collection-moved.log:
  base: collection.base.log
  excused: true
  state: untested
  kind: "The failing import stands two lines lower."
  recorded: "pytest 9.2.0"
more-rows.log:
  base: rows.base.log
  excused: false
  kind: "More rows of a parametrised test fail."
  recorded: "pytest 9.2.0"
accuracy.log:
  base: accuracy.base.log
  excused: false
  kind: "An accuracy that was just short falls to an eighth."
duration.log:
  base: duration.base.log
  excused: false
  kind: "A compared duration is now wrong in another way."
new-warning.log:
  base: new-warning.base.log
  excused: true
  state: excused
  kind: "A passing test now warns."
new-test-meets-old-error.log:
  base: lookup.base.log
  excused: true
  state: untested
  kind: "A new test meets the base's error at the base's place."
  recorded: "pytest 9.2.0"
new-test-same-words.log:
  base: lookup.base.log
  excused: false
  kind: "A new test meets an error in the base's words, in another function."
  recorded: "pytest 9.2.0"
helper-extracted.log:
  base: lookup.base.log
  excused: true
  state: untested
  kind: "The same error comes through a new helper."
  recorded: "pytest 9.2.0"
many-causes-one-mended.log:
  base: many-causes.base.log
  excused: true
  state: excused
  kind: "The first of 27 causes is mended."
  recorded: "pytest 9.2.0"
many-causes-last-differs.log:
  base: many-causes.base.log
  excused: false
  kind: "The last of 27 causes, which is not shown, is another."
  recorded: "pytest 9.2.0"
run-varying.log:
  base: run-varying.base.log
  excused: true
  state: excused
  kind: "A set's order, a random name, a process id, a uuid and the time differ."
  recorded: "pytest 9.2.0"
slower.log:
  base: run-varying.base.log
  excused: false
  kind: "A test that was too slow takes three times as long."
  recorded: "pytest 9.2.0"
set-grown.log:
  base: run-varying.base.log
  excused: false
  kind: "The set has one more item."
  recorded: "pytest 9.2.0"
saved-status-calm-failure.log:
  base: saved-status.base.log
  excused: false
  kind: "A check whose status is saved for later fails in calm words."
  recorded: "pytest 9.2.0"
saved-status-test-added.log:
  base: saved-status.base.log
  excused: true
  state: untested
  kind: "A page and a file of passing tests are added."
  recorded: "pytest 9.2.0"
earlier-assertion.log:
  base: two-assertions.base.log
  excused: false
  kind: "The test now fails at an earlier assertion, in the same words."
  recorded: "pytest 9.2.0"
comment-above-assertion.log:
  base: two-assertions.base.log
  excused: true
  state: excused
  kind: "A comment is added above the assertion."
  recorded: "pytest 9.2.0"
