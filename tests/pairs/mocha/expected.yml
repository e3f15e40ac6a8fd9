first-mended.log:
  base: two.base.log
  excused: true
  state: untested
  kind: "The first of two failures is mended, so the second has another number."
  recorded: "mocha 10.8.2"
passing-tests-named-error.log:
  base: two.base.log
  excused: true
  state: excused
  kind: "A passing suite is added whose titles hold \"error\" and \"fails\"."
  recorded: "mocha 10.8.2"
one-mended-one-broken.log:
  base: two.base.log
  excused: false
  kind: "One old failure is mended and another test is broken, so the count is the same."
  recorded: "mocha 10.8.2"
