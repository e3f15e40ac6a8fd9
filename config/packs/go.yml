# Go: the compiler, vet, modules, `go test` with testify, Ginkgo, gocheck and gotestsum, panics, races and linters.
rules:
  - id: compile
    match: '^\s*(?:Error: |vet: )?(?P<file>[^\s:]+\.go):(?P<line>\d+):\d+: (?P<message>.*)'
    generic: true
    category: build
    title: Go compile error
    examples:
      match: ["./main.go:7:2: undefined: total"]

  # Before Go 1.9, errors had no column.
  - id: old-compile
    match: '^(?P<file>[^\s:]+\.go):(?P<line>\d+)(?:\[\S+\])?: (?P<message>.*)'
    preceded_by: '^# [\w./-]+(?: \[\S+\])?$'
    within: 11
    generic: true
    category: build
    title: Go compile error
    examples:
      match: ["# example.org/shop\n./main.go:7: undefined: total"]

  - id: import-cycle
    match: '^(?:\timports .*: )?import cycle not allowed'
    before: 4
    category: build
    title: Packages import each other
    examples:
      match: ["\timports example.org/shop/cart from tax.go: import cycle not allowed"]

  - id: vet
    match: '^(?:Error: )?(?P<file>[^\s:]+\.go):(?P<line>\d+):\d+: (?P<message>(?:\S+ (?:format \S+ (?:has|reads)|call (?:has|needs)|arg list ends|does not support)|.*(?:copies lock|passes lock by value|literal uses unkeyed fields|captured by func literal|should have signature|call not used)|unreachable code|struct field (?:tag|\w+ repeats)|self-assignment|the cancel function|possible misuse|non-constant format string|call to \(\*\S+\)\.\w+ from a non-test).*)'
    category: lint
    title: '`go vet` found problems'
    reproduce: go vet ./...
    examples:
      match: ['main.go:6:14: fmt.Printf format %d has arg "three" of wrong type string']

  - id: lint
    match: '^(?:Error: )?(?P<file>[^\s:]+\.go):(?P<line>\d+)(?::\d+)?: (?P<message>.* \((?:[a-z][a-z\d_]+|[A-Z]{1,2}\d{4})\))$'
    unless: ['\(typecheck\)$', '(?:have|want|type) \(\w+\)$']
    category: lint
    title: A Go linter found problems
    examples:
      match: ["main.go:6:10: Error return value of `os.Chdir` is not checked (errcheck)"]

  - id: old-lint
    match: '^(?P<file>[^\s:]+\.go):(?P<line>\d+):\d*:(?:(?:warning|error): (?P<message>.* \(\w+\))$| (?P<message>(?:exported \w+ \S+ should have|comment on exported|don''t use (?:underscores|ALL_CAPS)|.* should be \w+$|if block ends with a return).*))'
    category: lint
    title: A Go linter found problems
    examples:
      match: ["tax.go:3:1: exported function Rate should have comment or be unexported", "tax.go:1::warning: file is not gofmted with -s (gofmt)"]

  # The action's annotations keep their place out of the log.
  - id: lint-annotation
    match: '^##\[error\](?P<message>.* \([a-z][a-z\d_]+\))$'
    followed_by: '^issues found$'
    within: 200
    category: lint
    title: A Go linter found problems
    reproduce: golangci-lint run
    examples:
      match: ["##[error]ineffectual assignment to err (ineffassign)\n##[error]issues found"]

  - id: lint-timeout
    match: '^level=error msg="(?P<message>(?:Timeout|Deadline) exceeded: try incr[^"]*)'
    category: timeout
    title: golangci-lint ran out of time
    examples:
      match: ['level=error msg="Timeout exceeded: try increasing it by passing --timeout option"']

  - id: lint-configuration
    match: '^(?:Error: |level=error msg=")(?P<message>(?:can''t (?:load|read) config|(?:Running error: )?unknown linters).*)'
    category: configuration
    title: golangci-lint cannot use its configuration
    examples:
      match: ["Error: can't load config: unsupported version of the configuration"]

  - id: unformatted
    match: '^diff (?:-u )?\S+\.go\.orig (?P<file>\S+\.go)$'
    until: '^[^-+ @\t]'
    category: lint
    title: Files are not formatted
    advice: Run `gofmt -w .` and commit the result.
    reproduce: gofmt -d {file}
    examples:
      match: ["diff main.go.orig main.go"]

  - id: untidy
    match: '^(?:go: |\S+\.go:\d+:\d+: |\t\S+: )(?P<message>(?:\S+: )?(?:missing go\.sum entry|no required module provides|updates to go\.(?:mod|sum) needed|inconsistent vendoring).*)'
    category: dependency
    title: '`go.mod` or `go.sum` is out of date'
    advice: Run `go mod tidy`, and `go mod vendor` if you vendor, then commit the result.
    examples:
      match: ["main.go:3:8: missing go.sum entry for module providing package example.org/money"]

  - id: tidy-diff
    match: '^diff current/(?P<file>go\.(?:mod|sum)) tidy/go\.'
    until: '^(?:[^-+ @d]|d[^i])'
    category: dependency
    title: '`{file}` is not tidy'
    advice: Run `go mod tidy` and commit the result.
    reproduce: go mod tidy -diff
    examples:
      match: ["diff current/go.mod tidy/go.mod"]

  - id: toolchain
    match: '^go: .*requires go >= \S+ \(running go'
    category: configuration
    title: The job's Go is too old
    advice: 'Give `actions/setup-go` the option `go-version-file: go.mod`.'
    examples:
      match: ["go: go.mod requires go >= 1.25 (running go 1.22.1; GOTOOLCHAIN=local)"]

  - id: module
    match: '^(?:go(?: get)?: (?:\S+@\S+: |module \S+: |errors parsing|error loading|cannot find main module|go\.mod file not found)|verifying \S+: checksum mismatch|package \S+: (?:unrecognized import path|cannot (?:find|download))|\S+\.go:\d+:\d+: (?:cannot find package|package \S+ is not in (?:std|GOROOT)))'
    generic: true
    category: dependency
    title: Go cannot load a module
    examples:
      match: ["go: example.org/money@v1.2.0: invalid version: unknown revision v1.2.0"]

  - id: vulnerability
    match: '^Vulnerability #\d+: GO-\d+'
    category: dependency
    title: A dependency has a known vulnerability
    examples:
      match: ["Vulnerability #1: GO-2024-2687"]

  - id: start
    role: test-start
    match: '^=== (?:RUN|CONT|NAME) +(?P<test>\S+)'
    examples:
      match: ["=== RUN   TestRound/half"]

  # A package is named only after its tests, and two packages may have tests of one name.
  - id: package
    role: boundary
    match: '^--- (?:FAIL|PASS): |^(?:FAIL|PANIC): \S+\.go:\d+: '
    followed_by: '^(?:ok  |FAIL)\t(?P<suite>\S+)'
    within: 1000
    examples:
      match: ["--- FAIL: TestRate (0.00s)\nFAIL\nFAIL\texample.org/shop/tax\t0.01s"]

  - id: passed
    role: test-pass
    match: '^(?:\s*--- PASS: |PASS \S*?\.?)(?P<test>(?:Test|Example|Fuzz)\S*) \((?P<retries>re-run)?'
    examples:
      match: ["    --- PASS: TestRound/whole (0.00s)", "PASS tax.TestSync (re-run 1) (0.00s)"]

  - id: skipped
    role: test-skip
    match: '^\s*--- SKIP: (?P<test>\S+)'
    examples:
      match: ["--- SKIP: TestSlow (0.00s)"]

  - id: report
    role: test-report
    match: '^(?:\s*--- FAIL:|=== FAIL: \S+) (?P<test>(?:(?P<parent>Test\w*)/)?\S+) \('
    reproduce: go test ./... -run {test_pattern}
    examples:
      match: ["    --- FAIL: TestRound/half (0.00s)", "=== FAIL: tax TestRate (0.00s)"]

  # `log.Fatal` ends the run before the running test has a verdict.
  - id: fatal-log
    role: test-report
    match: '^\d\d\d\d/\d\d/\d\d \S+ (?P<message>.+)'
    followed_by: '^FAIL\t'
    within: 1
    category: test
    title: The test binary exited
    examples:
      match: ["2026/03/01 10:00:00 cannot open rates.csv\nFAIL\texample.org/shop/tax\t0.01s"]

  # After re-runs, gotestsum's summary also lists the tests that went on to pass.
  - id: rerun-summary
    role: test-retry
    match: '^=== FAIL: \S+ (?P<test>\S+) \('
    preceded_by: '^PASS \S+ \(re-run \d'
    within: 500
    examples:
      match: ["PASS tax.TestSync (re-run 1) (0.00s)\n=== FAIL: tax TestSync (0.00s)"]

  # `t.Log` and `t.Error` print alike. A message counts for more if it compares values, or is the test's last.
  - id: message
    match: &message '^\s+(?P<file>[\w.-]+\.go):(?P<line>\d+): (?P<message>\S.*)'
    generic: true
    weight: hint
    examples:
      match: ["    tax_test.go:8: rounding 2.5"]

  - id: message-below
    match: '^\s+(?P<file>[\w.-]+\.go):(?P<line>\d+):$'
    followed_by: '^ +(?P<message>\S.*)'
    unless: ['^\t']
    within: 1
    generic: true
    weight: hint
    examples:
      match: ["    tax_test.go:8:\n        no rate for NL"]
      no_match: ["    tax_test.go:8:\n        \tError Trace:\ttax_test.go:8"]

  - id: last-message
    match: *message
    followed_by: '^(?:\s*--- (?:FAIL|PASS|SKIP)|=== (?:RUN|FAIL)|FAIL|DONE |$)'
    within: 1
    generic: true
    category: test
    examples:
      match: ["    tax_test.go:16: no rate for NL\n--- FAIL: TestRate (0.00s)"]

  - id: comparison
    match: '^\s+(?P<file>[\w.-]+_test\.go):(?P<line>\d+): (?P<message>.*(?:\b(?:[Ww]ant(?:ed)?|(?:[Uu]ne|[Ee])xpected|mismatch|should|differs?|incorrect|wrong)\b| != ).*)'
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["    tax_test.go:9: Round(2.5) = 2, want 3"]

  # Messages name only their file. Its folder is the package's path, less the module's.
  - id: folder
    match: '^\s+[\w.-]+_test\.go:\d+: '
    followed_by: '^(?:FAIL|ok  )\t(?:(?:(?:github\.com|gitlab\.com|bitbucket\.org|golang\.org)/[^/]+/[^/\s]+|[^/\s]+\.\w+/[^/\s]+|[\w-]+)(?:/v\d+)?(?:/(?P<package>[\w/-]+))?\s|\S)'
    within: 1000
    generic: true
    weight: hint
    examples:
      match: ["    tax_test.go:9: no rate\nFAIL\texample.org/shop/tax\t0.01s"]

  - id: old-style-log
    role: noise
    match: '^\s+[\w.-]+\.go:\d+: '
    preceded_by: '^\s*(?:--- (?:PASS|SKIP)|=== SKIP): '
    within: 1
    until: '^(?:\S|\s*--- )'
    examples:
      match: ["--- PASS: TestSync (0.00s)\n    sync_test.go:9: error: retrying"]

  - id: testify
    match: '^\s+Error:\s+(?P<message>\S.*)'
    preceded_by: 'Error Trace:\s+(?P<file>\S+\.go):(?P<line>\d+)'
    within: 10
    before: 2
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["        \tError Trace:\ttax_test.go:11\n        \tError:      \tNot equal:"]

  - id: unexpected-error
    match: '^\s+Error:\s+Received unexpected error:'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    inner: true
    before: 3
    generic: true
    title: Unexpected error
    examples:
      match: ["        \tError:      \tReceived unexpected error:\n        \t            \trates.csv is empty"]

  - id: example
    match: '^got:$'
    preceded_by: '^--- FAIL: Example'
    within: 1
    category: test
    title: An example's output differs
    examples:
      match: ["--- FAIL: ExampleRound (0.00s)\ngot:"]

  - id: json-start
    role: test-start
    match: '^\{"Time":"[^"]+","Action":"(?:run|cont)","Package":"[^"]+","Test":"(?P<test>[^"]+)"'
    examples:
      match: ['{"Time":"2026-03-01T10:00:00Z","Action":"run","Package":"shop/tax","Test":"TestRate"}']

  - id: json-passed
    role: test-skip
    match: '^\{"Time":"[^"]+","Action":"(?:pass|skip)","Package":"[^"]+","Test":"(?P<test>[^"]+)"'
    examples:
      match: ['{"Time":"2026-03-01T10:00:00Z","Action":"pass","Package":"shop/tax","Test":"TestRate","Elapsed":0}']

  - id: json-failed
    role: test-fail
    match: '^\{"Time":"[^"]+","Action":"fail","Package":"[^"]+","Test":"(?P<test>(?:(?P<parent>Test\w*)/)?[^"]+)"'
    reproduce: go test ./... -run {test_pattern}
    examples:
      match: ['{"Time":"2026-03-01T10:00:00Z","Action":"fail","Package":"shop/tax","Test":"TestRate","Elapsed":0}']

  - id: json-message
    match: '^\{"Time":"[^"]+","Action":"output",\S+"Output":"(?: +(?P<file>[\w.-]+\.go):(?P<line>\d+): (?P<message>.+)|(?P<message>panic: .*))\\n"'
    generic: true
    weight: hint
    examples:
      match: ['{"Time":"2026-03-01T10:00:00Z","Action":"output","Test":"TestRate","Output":"    tax_test.go:6: no rate\n"}']

  - id: gocheck-report
    role: test-report
    match: '^(?:FAIL|PANIC): \S+\.go:\d+: (?P<test>\w+\.\w+)$'
    reproduce: go test {suite} -check.f {test_pattern}
    examples:
      match: ["FAIL: cart_test.go:31: CartSuite.TestTotal"]

  - id: gocheck-failure
    match: '^    (?P<message>c\.\w+\(.*)'
    preceded_by: '^(?P<file>\S+\.go):(?P<line>\d+):$'
    within: 3
    category: test
    title: Assertion failed
    examples:
      match: ["cart_test.go:35:\n    c.Assert(total, Equals, 5)"]

  - id: ginkgo-report
    role: test-report
    match: '^•!? (?:\[(?:FAILED|PANICKED|TIMEDOUT)\]|Failure in |Panic in ).* \[[\d.]+ seconds\]$'
    # `--focus` takes a pattern, so the command uses the plain start of the spec's own title.
    followed_by: '^(?P<test>(?:\S.* \[It\] )?(?P<title>\w[\w ,:''-]*).*|\S.*)'
    within: 1
    reproduce: ginkgo -r --focus {title}
    examples:
      match: ["• [FAILED] [0.002 seconds]\nTax [It] knows France"]

  # Ginkgo 1 names the containers first, each on a line of its own.
  - id: old-ginkgo-report
    role: test-report
    match: '^•!? (?:Failure|Panic) \[[\d.]+ seconds\]$'
    followed_by: '^\s*(?P<test>(?P<title>\w[\w ,:''-]*\w)?.*) \[(?:It|Measurement)\]$'
    within: 20
    reproduce: ginkgo -r --focus {title}
    examples:
      match: ["• Failure [0.002 seconds]\nTax\n/app/tax_test.go:12\n  knows France [It]"]

  - id: old-ginkgo-panic
    match: '^\s+Test Panicked$'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    title: A test panicked
    examples:
      match: ["  Test Panicked\n  assignment to entry in nil map"]

  - id: ginkgo-failure
    match: '^  \[(?:FAILED|PANICKED|TIMEDOUT)\] (?P<message>\S.*)'
    unless: ['\] in \[\w+\] - ']
    followed_by: '^  In \[.+\] at: (?P<file>\S+):(?P<line>\d+)'
    within: 60
    before: 4
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["  [FAILED] Expected\n      <int>: 19\n  In [It] at: /app/tax_test.go:17 @ 03/01/26 10:00:00.000"]

  # The Go test that runs a Ginkgo or gocheck suite fails only because one of the suite's did.
  - id: suite-failed
    role: noise
    match: '^(?:FAIL! -- \d+ Passed \| [1-9]|OOPS: \d+ passed)'
    until: '^(?:FAIL$|FAIL\t|=== RUN)'
    examples:
      match: ["FAIL! -- 11 Passed | 1 Failed | 0 Pending | 0 Skipped"]

  - id: panic
    match: '^(?P<message>(?:panic|fatal error): .*?)(?: \[recovered.*\])?$'
    followed_by: '^(?:goroutine \d+ .*\[|runtime stack:)'
    within: 30
    until: &end-of-dump '^(?:FAIL|exit status|ok  |=== |make)'
    generic: true
    category: crash
    title: Go panicked
    examples:
      match: ["panic: runtime error: index out of range [2] with length 0\n\ngoroutine 1 [running]:"]

  - id: timeout
    match: '^(?:panic: test timed out after |\*\*\* Test killed.*ran too long)'
    until: *end-of-dump
    category: timeout
    title: The tests timed out
    examples:
      match: ["panic: test timed out after 10m0s"]

  - id: hung-subtest
    match: '^panic: test timed out after '
    followed_by: '^\s+(?P<test>Test\w*/\S+) \(\S+\)$'
    within: 3
    generic: true
    reproduce: go test ./... -run {test_pattern}
    examples:
      match: ["panic: test timed out after 1s\n\trunning tests:\n\t\tTestDrain (1s)\n\t\tTestDrain/full (1s)"]

  - id: hung-test
    match: '^panic: test timed out after '
    followed_by: '^\s+(?P<test>(?:Test|Example|Fuzz)\S*) \(\S+\)$'
    within: 2
    generic: true
    reproduce: go test ./... -run {test_pattern}
    examples:
      match: ["panic: test timed out after 1s\n\trunning tests:\n\t\tTestDrain (1s)"]

  # A panic in another goroutine, or an old version's timeout, names the test only in its stacks.
  - id: panicked-test
    match: '^(?:panic|fatal error): '
    followed_by: '^(?:created by )?[\w./-]+\.(?P<test>Test[A-Z_]\w*)[.( ]'
    unless: ['\[recovered']
    within: 60
    generic: true
    weight: hint
    reproduce: go test ./... -run {test_pattern}
    examples:
      match: ["panic: no rates\n\ngoroutine 4 [running]:\nexample.org/shop/tax.TestRate.func1()"]

  - id: race
    match: '^WARNING: DATA RACE$'
    until: '^=========='
    category: test
    title: Data race
    reproduce: go test -race ./... -run {test_pattern}
    examples:
      match: ["WARNING: DATA RACE"]

  - id: race-verdict
    role: symptom
    match: '^\s+testing\.go:\d+: (?P<message>race detected during execution of test)'
    category: test
    title: Data race
    examples:
      match: ["    testing.go:1712: race detected during execution of test"]

  # A test that only waits for its subtest is not where the fault is.
  - id: waiting-frame
    role: frame
    match: '^\s+\S+_test\.go:\d+ \+0x'
    preceded_by: '^testing\.\(\*T\)\.Run\('
    within: 3
    examples:
      match: ["testing.(*T).Run(0x1)\n\t/go/src/testing/testing.go:2109 +0x4e5\nshop.TestDrain(0x1)\n\t/app/tax_test.go:4 +0x26"]

  - id: frame
    role: frame
    match: '^\s+(?:Error Trace:\s+)?(?P<file>(?:\w:)?[^\s:]+\.go):(?P<line>\d+)(?: \+0x[\da-f]+.*)?$'
    unless: ['_testmain\.go']
    generic: true
    examples:
      match: ["\t/app/tax/tax.go:6 +0x1d", "        \tError Trace:\t/app/tax_test.go:11"]

  - id: section
    role: boundary
    match: '^(?:FAIL(?:$|\s+\S+\s+[\d\[])|PASS$|ok  \s|DONE \d+ |-{30}$|Summarizing \d+ Failure)'
    examples:
      match: ["FAIL\texample.org/shop/tax\t0.016s", "ok  \texample.org/shop/cart\t0.004s"]

  - id: failed
    role: wrapper
    generic: true
    match: '^(?:FAIL(?:$|\t)|exit status \d+$|DONE .* \d+ (?:failures?|errors?)|(?:Error: )?issues found$|golangci-lint exit with code|Found \d+ lint suggestions|\d+ issues:$|\S+\.go:\d+:\d+: too many errors)'
    examples:
      match: ["FAIL\texample.org/shop/tax [build failed]", "exit status 2"]

  - id: progress
    role: noise
    match: '^(?:go: (?:downloading|finding|extracting) |ok  \t|\?   \t|Ran golangci-lint in )'
    examples:
      match: ["go: downloading example.org/errors v0.9.1"]

  - id: fact-module
    role: fact
    category: dependency
    match: '^go: downloading (?P<name>\S+) (?P<version>v\d\S*)$'
    examples:
      match: ["go: downloading example.org/tax v1.6.0"]

  - id: fact-version
    role: fact
    category: build
    match: '^go version go(?P<version>\d\S*) '
    name: Go
    examples:
      match: ["go version go1.22.1 linux/amd64"]
