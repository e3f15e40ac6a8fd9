# `bun test`, which prints a test's error first and its name afterwards.
rules:
  - id: report
    role: test-report
    match: '^\s*\^$'
    preceded_by: '^\s*\d+ \| '
    followed_by: '^(?:\(fail\)|✗) (?P<test>(?:.* > )?(?P<title>[\w,:''-]*(?: [\w,:''-]+)*).*?)(?: \[[\d.]+m?s\])?$'
    within: 60
    reproduce: bun test -t {title}
    examples:
      match: ["8 |   expect(round(2.5)).toBe(3);\n      ^\nerror: expect(received).toBe(expected)\n(fail) tax > rounds [4.81ms]"]

  - id: failed
    role: test-fail
    match: '^\(fail\) (?P<test>.*?)(?: \[[\d.]+m?s\])?$'
    examples:
      match: ["(fail) tax > rounds [4.81ms]"]

  - id: assertion
    match: '^error: (?P<message>expect\(\w+\)\..*)'
    category: test
    title: Assertion failed
    examples:
      match: ["error: expect(received).toBe(expected)"]

  - id: stale-lock
    match: '^error: lockfile had changes, but lockfile is frozen'
    category: dependency
    title: Bun's lock file is out of date
    advice: Run `bun install` and commit the lock file.
    examples:
      match: ["error: lockfile had changes, but lockfile is frozen"]

  - id: script-failed
    role: wrapper
    generic: true
    match: '^error: script "\S+" exited with code'
    examples:
      match: ['error: script "build" exited with code 1']
