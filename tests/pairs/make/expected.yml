moved.log:
  base: one-error.base.log
  excused: true
  state: untested
  kind: "The same compiler error and its recipe stand lower."
  recorded: "gcc 12.2.0, GNU Make 4.3"
warning-added.log:
  base: one-error.base.log
  excused: true
  state: untested
  kind: "Another file gains a warning, and still compiles."
  recorded: "gcc 12.2.0, GNU Make 4.3"
second-file.log:
  base: one-error.base.log
  excused: false
  kind: "A second file does not compile."
  recorded: "gcc 12.2.0, GNU Make 4.3"
crash.log:
  base: one-error.base.log
  excused: false
  kind: "A program of another target crashes."
  recorded: "gcc 12.2.0, GNU Make 4.3"
silent-target.log:
  base: one-error.base.log
  excused: false
  kind: "Another target fails and prints nothing of its own."
  recorded: "gcc 12.2.0, GNU Make 4.3"
ld-offset.log:
  base: ld-offset.base.log
  excused: true
  state: untested
  kind: "The same missing symbol, at another offset."
allowed-warning-above.log:
  base: warning.base.log
  excused: true
  state: untested
  kind: "A warning that is allowed is added above the error."
  recorded: "gcc 12.2.0"
allowed-warning-below.log:
  base: warning.base.log
  excused: true
  state: untested
  kind: "A warning that is allowed is added below the error."
  recorded: "gcc 12.2.0"
mended-and-remade.log:
  base: warning.base.log
  excused: false
  kind: "The error is mended, and made again in another function."
  recorded: "gcc 12.2.0"
