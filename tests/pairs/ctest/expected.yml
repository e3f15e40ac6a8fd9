renumbered.log:
  base: total.base.log
  excused: true
  state: excused
  kind: "A passing test named error_paths is added in front, so the failing one has another number."
  recorded: "ctest 3.25.1"
one-more-line.log:
  base: total.base.log
  excused: false
  kind: "The failing test prints a second complaint, with no error-like word."
  recorded: "ctest 3.25.1"
segfault.log:
  base: total.base.log
  excused: false
  kind: "Another test crashes."
  recorded: "ctest 3.25.1"
