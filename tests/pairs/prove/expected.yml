whole.log:
  base: whole.base.log
  excused: true
  state: excused
  kind: "A passing test is added."
  recorded: "prove"
dies.log:
  base: dies.base.log
  excused: true
  state: untested
  kind: "The script dies before the test that the change breaks."
  recorded: "prove"
