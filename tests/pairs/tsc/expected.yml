moved.log:
  base: one-error.base.log
  excused: true
  state: untested
  kind: "The same error has another line and column."
  recorded: "typescript 5.9.3"
one-more-of-the-same.log:
  base: one-error.base.log
  excused: false
  kind: "The file has the same error twice."
  recorded: "typescript 5.9.3"
