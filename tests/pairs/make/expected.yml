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
