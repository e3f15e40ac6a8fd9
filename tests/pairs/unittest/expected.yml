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
  state: excused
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
old-test-logs.log:
  base: old-test-logs.base.log
  excused: false
  kind: "An error is logged, and no new test accounts for it."
  recorded: "Python 3.11"
logs-new-reason.log:
  base: logs-new-reason.base.log
  excused: false
  kind: "A test is added, and the old failure logs another reason."
  recorded: "Python 3.11"
