alarming-title.log:
  base: tax.base.log
  excused: true
  state: excused
  kind: "A new passing test has alarming words in its name."
  recorded: "tape 5.9.0"
