moved.log:
  base: one-error.base.log
  excused: true
  state: untested
  kind: "The same error stands lower."
  recorded: "mypy 2.5.0"
one-more-of-the-same.log:
  base: one-error.base.log
  excused: false
  kind: "A second function in the file has the same error."
  recorded: "mypy 2.5.0"
mended-and-remade.log:
  base: return.base.log
  excused: true
  state: untested
  kind: "Only the line's number shows that the error was mended and made again."
  recorded: "mypy 2.5.0"
