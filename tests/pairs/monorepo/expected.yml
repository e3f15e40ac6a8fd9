both-packages.log:
  base: api.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
moved.log:
  base: api.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
other-package.log:
  base: api.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
turbo-other-package.log:
  base: turbo.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "turbo 2.11.14, typescript 5.9.3"
turbo-both-packages.log:
  base: turbo.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "turbo 2.11.14, typescript 5.9.3"
turbo-moved.log:
  base: turbo.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "turbo 2.11.14, typescript 5.9.3"
turbo-grouped-other-package.log:
  base: turbo-grouped.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "turbo 2.11.14, typescript 5.9.3"
turbo-grouped-both-packages.log:
  base: turbo-grouped.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "turbo 2.11.14, typescript 5.9.3"
turbo-grouped-moved.log:
  base: turbo-grouped.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "turbo 2.11.14, typescript 5.9.3"
npm-other-package.log:
  base: npm.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "npm 11.19.1, typescript 5.9.3"
npm-both-packages.log:
  base: npm.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "npm 11.19.1, typescript 5.9.3"
npm-moved.log:
  base: npm.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "npm 11.19.1, typescript 5.9.3"
pnpm-filter-other-package.log:
  base: pnpm-filter.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
pnpm-filter-moved.log:
  base: pnpm-filter.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "pnpm 9.15.9, typescript 5.9.3"
nx-other-package.log:
  base: nx.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "nx 24.1.1, typescript 5.9.3"
nx-both-packages.log:
  base: nx.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "nx 24.1.1, typescript 5.9.3"
nx-moved.log:
  base: nx.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "nx 24.1.1, typescript 5.9.3"
make-other-package.log:
  base: make.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "GNU Make 4, gcc"
make-both-packages.log:
  base: make.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "GNU Make 4, gcc"
make-moved.log:
  base: make.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "GNU Make 4, gcc"
go-cd-other-package.log:
  base: go-cd.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "go1.26.3"
go-cd-both-packages.log:
  base: go-cd.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "go1.26.3"
go-cd-moved.log:
  base: go-cd.base.log
  excused: true
  state: excused
  kind: "The same package has the error on another line."
  recorded: "go1.26.3"
go-other-package.log:
  base: go.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "go1.26.3"
go-both-packages.log:
  base: go.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "go1.26.3"
go-moved.log:
  base: go.base.log
  excused: true
  state: excused
  kind: "The same package has the error on another line."
  recorded: "go1.26.3"
cargo-other-package.log:
  base: cargo.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "cargo 1.95.0"
cargo-moved.log:
  base: cargo.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "cargo 1.95.0"
turbo-vitest-other-package.log:
  base: turbo-vitest.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "turbo 2.11.14, vitest"
turbo-vitest-both-packages.log:
  base: turbo-vitest.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "turbo 2.11.14, vitest"
turbo-vitest-moved.log:
  base: turbo-vitest.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "turbo 2.11.14, vitest"
npm-vitest-other-package.log:
  base: npm-vitest.base.log
  excused: false
  kind: "The error is in another package's file of the same name."
  recorded: "npm 11.19.1, vitest"
npm-vitest-both-packages.log:
  base: npm-vitest.base.log
  excused: false
  kind: "A second package has the same error in a file of the same name."
  recorded: "npm 11.19.1, vitest"
npm-vitest-moved.log:
  base: npm-vitest.base.log
  excused: true
  state: untested
  kind: "The same package has the error on another line."
  recorded: "npm 11.19.1, vitest"
