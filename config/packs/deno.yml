# Deno's test runner, type checker, linter and formatter.
rules:
  - id: report
    role: test-report
    match: '^(?P<test>\S.*) => (?P<spec>\S+\.[jt]sx?):\d+:\d+$'
    followed_by: '^error: (?P<message>.*)'
    within: 1
    reproduce: deno test {spec} --filter {test}
    examples:
      match: ["knows France => ./tax_test.js:3:6\nerror: TypeError: rate is not a function"]

  - id: section
    role: boundary
    match: '^ (?:ERRORS|FAILURES)$'
    examples:
      match: [" FAILURES"]

  - id: type-error
    match: '^(?:error: )?(?P<message>TS\d+ \[ERROR\]: .*)'
    followed_by: '^\s+at (?P<file>\S+):(?P<line>\d+):\d+$'
    within: 10
    category: build
    title: TypeScript error
    examples:
      match: ["TS2322 [ERROR]: Type 'string' is not assignable to type 'number'.\n    at file:///app/a.ts:1:7"]

  - id: lint
    match: '^(?P<message>error\[[a-z-]+\]: .*)'
    followed_by: '^\s*--> (?P<file>\S+\.[cm]?[jt]sx?):(?P<line>\d+):\d+$'
    within: 1
    category: lint
    title: '`deno lint` found problems'
    reproduce: deno lint {file}
    examples:
      match: ["error[no-debugger]: `debugger` statement is not allowed\n --> /app/a.ts:2:1"]

  - id: unformatted
    match: '^from (?P<file>\S+):$'
    followed_by: '^error: Found \d+ not formatted file'
    within: 500
    category: lint
    title: Files are not formatted
    advice: Run `deno fmt` and commit the result.
    reproduce: deno fmt --check {file}
    examples:
      match: ["from /app/a.ts:\n1 | -debugger\n1 | +debugger;\nerror: Found 1 not formatted file in 1 file"]

  - id: stale-lock
    match: '^error: (?P<message>The lockfile is out of date.*)'
    until: '^(?:error|Process completed)'
    category: dependency
    title: '`deno.lock` is out of date'
    advice: Run `deno install --frozen=false` and commit `deno.lock`.
    examples:
      match: ["error: The lockfile is out of date. Run `deno install --frozen=false`"]

  - id: failed
    role: wrapper
    match: '^error: (?:Test failed$|Type checking failed|Found \d+ not formatted file)'
    examples:
      match: ["error: Test failed"]
