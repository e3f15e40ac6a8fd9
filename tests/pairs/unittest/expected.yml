other-inner-error.log:
  base: wrapper.base.log
  excused: false
  kind: "The same wrapper exception stands over another error."
  recorded: "Python 3.11.7"
more-subtests.log:
  base: wrapper.base.log
  excused: false
  kind: "One more subtest fails."
  recorded: "Python 3.11.7"
moved.log:
  base: wrapper.base.log
  excused: true
  state: excused
  kind: "Both tracebacks have other line numbers."
  recorded: "Python 3.11.7"
passing-test-logs-traceback.log:
  undecidable: unittest does not say which test printed a line, so this reads like a new crash.
  base: wrapper.base.log
  excused: true
  kind: "A passing test is added that logs a caught exception."
  recorded: "Python 3.11.7"
