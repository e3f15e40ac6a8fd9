same-two-steps.log:
  base: three.base.log
  excused: true
  state: excused
  kind: "The same two steps fail; a passing one prints another size."
  recorded: "ruff 0.17.8, pytest 9.2.0"
one-step-mended.log:
  base: three.base.log
  excused: true
  state: excused
  kind: "The first of two failed steps is mended."
  recorded: "ruff 0.17.8, pytest 9.2.0"
later-step-fails.log:
  base: three.base.log
  excused: false
  kind: "A last step newly fails, and its output differs only in a number."
  recorded: "ruff 0.17.8, pytest 9.2.0"
new-failure-in-second-step.log:
  base: three.base.log
  excused: false
  kind: "The second failed step has one more failed test."
  recorded: "ruff 0.17.8, pytest 9.2.0"
