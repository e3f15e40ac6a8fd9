missing-dependency.log:
  recorded: Meson
  causes:
    - rule: meson/missing-dependency
      category: dependency
      message: Dependency "ledger" not found, tried pkgconfig and cmake
      location: meson.build:2

test.log:
  recorded: Meson
  causes:
    - rule: cc/assertion
      category: crash
      message: Assertion `c == 2' failed.
      location: ../t.c:5
      tests: [totals]

timeout.log:
  recorded: Meson 1.13.1, `meson test`, with a test that hangs
  causes:
    - rule: meson/timeout
      category: timeout
      message: TIMEOUT         1.04s
      tests: ['store:totals']
