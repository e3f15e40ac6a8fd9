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
crash-other-pid.log:
  base: crash.base.log
  excused: true
  state: untested
  kind: "The shell's report of the crash has another process id."
  recorded: "Python 3.11"
failure-before-hang.log:
  base: hang.base.log
  excused: false
  kind: "A test fails among the dots before the old hang."
  recorded: "Python 3.11"
pass-before-hang.log:
  base: hang.base.log
  excused: true
  state: untested
  kind: "One more test passes before the old hang."
  recorded: "Python 3.11"
