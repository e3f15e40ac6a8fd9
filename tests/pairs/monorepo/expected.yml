both-packages.log:
  base: api.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
moved.log:
  base: api.base.log
  excused: true
  kind: "The same package has the error on another line."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
other-package.log:
  base: api.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
