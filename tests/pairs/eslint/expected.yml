moved.log:
  base: one-error.base.log
  excused: true
  state: untested
  kind: "The same error stands lower."
  recorded: "eslint 9.39.5"
warning-added.log:
  base: one-error.base.log
  excused: true
  state: excused
  kind: "A warning is added, which does not fail the step."
  recorded: "eslint 9.39.5"
one-more-of-the-same.log:
  base: one-error.base.log
  excused: false
  kind: "The file has the same error twice."
  recorded: "eslint 9.39.5"
same-error-in-another-file.log:
  base: one-error.base.log
  excused: false
  kind: "The old error is mended, and another file has the same one."
  recorded: "eslint 9.39.5"
max-warnings.log:
  base: max-warnings.base.log
  excused: false
  kind: "A warning is added where warnings fail the step."
