strict.log:
  base: strict.base.log
  excused: false
  kind: "Warnings are added where they fail the step."
