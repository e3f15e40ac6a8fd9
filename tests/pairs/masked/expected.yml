# The change breaks something behind the old failure, except in those called whole.
# `state` is by the two logs alone, and `not_run` is with the green one too.
pytest-addopts.log:
  base: pytest-addopts.base.log
  green: pytest-addopts.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 3 tests did not run
  kind: "`-x` in the config stops it."
  recorded: "pytest 9.0.3"
tox-commands.log:
  base: tox-commands.base.log
  green: tox-commands.green.log
  excused: true
  state: untested
  not_run: pytest -q test_z.py did not run
  kind: "A later command is never begun."
  recorded: "tox 4.71.1"
tox-whole.log:
  base: tox-whole.base.log
  green: tox-whole.green.log
  excused: true
  state: untested
  not_run: null
  kind: "Its only command fails."
  recorded: "tox 4.71.1"
make-targets.log:
  base: make-targets.base.log
  green: make-targets.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 3 tests may not have run
  kind: "A later target is never made."
  recorded: "GNU Make 4.3"
make-whole.log:
  base: make-whole.base.log
  green: make-whole.green.log
  excused: true
  state: untested
  not_run: null
  kind: "Its only recipe fails."
  recorded: "GNU Make 4.3"
set-x.log:
  base: set-x.base.log
  green: set-x.green.log
  excused: true
  state: untested
  not_run: python -m unittest discover -s slow did not run
  kind: "A script that echoes its commands ends at the first."
  recorded: "bash 5.2"
mocha-config.log:
  base: mocha-config.base.log
  green: mocha-config.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 3 tests may not have run
  kind: "`bail` in the config stops it without a word."
  recorded: "mocha 12.0.3"
mocha-hook.log:
  base: mocha-hook.base.log
  green: mocha-hook.green.log
  excused: true
  state: untested
  not_run: the remaining tests did not run
  kind: "A failed hook skips its suite."
  recorded: "mocha 12.0.3"
npm-pretest.log:
  base: npm-pretest.base.log
  green: npm-pretest.green.log
  excused: true
  state: untested
  not_run: npm test did not run
  kind: "`pretest` fails, so `test` never runs."
  recorded: "npm 11.19.1"
npm-chain-whole.log:
  base: npm-chain-whole.base.log
  green: npm-chain-whole.green.log
  excused: true
  state: excused
  not_run: null
  kind: "The last script of a chain fails."
  recorded: "npm 11.19.1"
jasmine-config.log:
  base: jasmine-config.base.log
  green: jasmine-config.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 3 tests did not run
  kind: "`stopOnSpecFailure` in the config."
  recorded: "jasmine 7.0.0"
ava-config.log:
  base: ava-config.base.log
  green: ava-config.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 2 tests did not run
  kind: "`failFast` in the config."
  recorded: "ava 7.0.0"
go-exit.log:
  base: go-exit.base.log
  green: go-exit.green.log
  excused: true
  state: untested
  not_run: the rest of the failed step may not have run
  kind: "A test calls log.Fatal."
  recorded: "go 1.26.3"
cargo-workspace.log:
  base: cargo-workspace.base.log
  green: cargo-workspace.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 2 tests may not have run
  kind: "It stops at the first package of a workspace."
  recorded: "cargo 1.95.0"
nextest.log:
  base: nextest.base.log
  green: nextest.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 2 tests did not run
  kind: "It gives up at the first failure."
  recorded: "cargo-nextest 0.9.132"
phpunit-config.log:
  base: phpunit-config.base.log
  green: phpunit-config.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 2 tests did not run
  kind: "`stopOnFailure` in the config."
  recorded: "PHPUnit 9.6.7"
doctest-crash.log:
  base: doctest-crash.base.log
  green: doctest-crash.green.log
  excused: true
  state: untested
  not_run: 1 of the usual 2 tests did not run
  kind: "It sums up after a crash."
  recorded: "doctest 2.5.2"
own-runner-whole.log:
  base: own-runner-whole.base.log
  green: own-runner-whole.green.log
  excused: true
  state: untested
  not_run: null
  kind: "A runner with no pack goes on to its closing line."
  recorded: "bash 5.2"
own-runner-stops.log:
  base: own-runner-stops.base.log
  green: own-runner-stops.green.log
  excused: true
  state: untested
  not_run: the rest of the failed step may not have run
  kind: "A runner with no pack exits at the first failure."
  recorded: "bash 5.2"
