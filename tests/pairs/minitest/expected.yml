other-seed.log:
  base: two.base.log
  excused: true
  state: excused
  kind: "A second run has another seed, order and object address."
  recorded: "minitest 6.0.0"
one-mended.log:
  base: two.base.log
  excused: true
  state: excused
  kind: "One of two failures is mended, and the other stands lower."
  recorded: "minitest 6.0.0"
third-failure.log:
  base: two.base.log
  excused: false
  kind: "A third test fails."
  recorded: "minitest 6.0.0"
other-value.log:
  base: two.base.log
  excused: false
  kind: "The same test fails with another value."
  recorded: "minitest 6.0.0"
