one-mended.log:
  base: unused.base.log
  excused: true
  state: excused
  kind: "One of two unused imports is removed, so the other moves and has other lines around it."
  recorded: "ruff 0.17.8"
same-error-in-another-file.log:
  base: unused.base.log
  excused: false
  kind: "Another file has the same unused import."
  recorded: "ruff 0.17.8"
