diff.log:
  base: diff.base.log
  excused: false
  kind: "More of the same file is badly formatted."
