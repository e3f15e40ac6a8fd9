build-in-test.log:
  recorded: go 1.26, `go test ./...`
  causes:
    - rule: go/compile
      category: build
      message: 'undefined: Rounded'
      location: tax/tax_test.go:6

build.log:
  recorded: go 1.26, `go build ./...`
  causes:
    - rule: go/compile
      category: build
      message: cannot use "3" (untyped string constant) as int value in variable declaration
      location: main.go:6

deadlock.log:
  recorded: go 1.26, `go run .`
  causes:
    - rule: go/panic
      category: crash
      message: 'fatal error: all goroutines are asleep - deadlock!'
      location: main.go:6

example.log:
  recorded: go 1.26, `go test ./...`
  causes:
    - rule: go/example
      category: test
      message: 'got:'
      tests: [ExampleRound]
      reproduce: go test ./... -run ExampleRound
      shows: ['want:']

gofmt.log:
  recorded: go 1.26, `gofmt -d .`
  causes:
    - rule: go/unformatted
      category: lint
      message: diff main.go.orig main.go
      location: main.go

golangci-lint.log:
  recorded: golangci-lint 1.26, `golangci-lint run`
  causes:
    - rule: go/lint
      category: lint
      message: Error return value of `os.Chdir` is not checked (errcheck)
      location: main.go:6
      shows: [func unused is unused]

gotestsum.log:
  recorded: go 1.26 with gotestsum, `gotestsum --format testname --rerun-fails=1 --packages .`
  causes:
    - rule: go/comparison
      category: test
      message: rate = 19, want 21
      location: tax_test.go:15
      tests: [TestRate]
      reproduce: go test ./... -run TestRate
  flaky: [TestSync]

missing-package.log:
  recorded: go 1.26, `go build ./...`
  causes:
    - rule: go/untidy
      category: dependency
      message: 'no required module provides package example.org/money; to add it:'
      location: main.go:3

missing-sum.log:
  recorded: go 1.26, `go build ./...`
  causes:
    - rule: go/untidy
      category: dependency
      message: missing go.sum entry for module providing package example.org/money (imported by
      location: main.go:3

panic-verbose.log:
  recorded: go 1.26, `go test -v ./...`
  causes:
    - rule: go/panic
      category: crash
      message: 'panic: runtime error: index out of range [2] with length 0'
      location: tax/tax.go:6
      tests: [TestRate]
      reproduce: go test ./... -run TestRate

panic.log:
  recorded: go 1.26, `go test ./...`
  causes:
    - rule: go/panic
      category: crash
      message: 'panic: runtime error: index out of range [2] with length 0'
      location: tax/tax.go:6
      tests: [TestRate]
      reproduce: go test ./... -run TestRate

parallel.log:
  recorded: go 1.26, `go test -v -parallel 2 ./...`
  causes:
    - rule: go/comparison
      category: test
      message: total = 4, want 5
      location: tax/tax_test.go:8
      tests: [TestSlow]
      reproduce: go test ./... -run TestSlow

passing.log:
  recorded: go 1.26, `go test -v ./...`
  causes: []

proxy-refused.log:
  recorded: go 1.26, `go mod download`
  causes:
    - rule: network/refused
      category: infrastructure
      message: 'go: example.org/money@v1.2.0: Get'

race.log:
  recorded: go 1.26, `go test -race ./...`
  causes:
    - rule: go/race
      category: test
      message: 'WARNING: DATA RACE'
      location: tax/tax_test.go:8
      tests: [TestCount]
      reproduce: go test -race ./... -run TestCount
      shows: [Previous write at]

subtests-verbose.log:
  recorded: go 1.26, `go test -v ./...`
  causes:
    - rule: go/comparison
      category: test
      message: Round(2.5) = 2, want 3
      location: tax/tax_test.go:9
      tests: [TestRound/half]
      reproduce: go test ./... -run TestRound/half
    - rule: go/last-message
      category: test
      message: no rate for "NL"
      location: tax/tax_test.go:16
      tests: [TestRate]
      reproduce: go test ./... -run TestRate

subtests.log:
  recorded: go 1.26, `go test ./...`
  causes:
    - rule: go/comparison
      category: test
      message: Round(2.5) = 2, want 3
      location: tax/tax_test.go:9
      tests: [TestRound/half]
      reproduce: go test ./... -run TestRound/half
    - rule: go/last-message
      category: test
      message: no rate for "NL"
      location: tax/tax_test.go:16
      tests: [TestRate]
      reproduce: go test ./... -run TestRate

testify-verbose.log:
  recorded: go 1.26 with testify, `go test -v`
  causes:
    - rule: go/testify
      category: test
      message: 'Not equal:'
      location: tax_test.go:11
      tests: [TestRate]
      reproduce: go test ./... -run TestRate
    - rule: go/unexpected-error
      category: test
      message: rates.csv is empty
      location: tax_test.go:15
      tests: [TestLoad]
      reproduce: go test ./... -run TestLoad

testify.log:
  recorded: go 1.26 with testify, `go test`
  causes:
    - rule: go/testify
      category: test
      message: 'Not equal:'
      location: tax_test.go:11
      tests: [TestRate]
      reproduce: go test ./... -run TestRate
      shows: ['actual  : 19']
    - rule: go/unexpected-error
      category: test
      message: rates.csv is empty
      location: tax_test.go:15
      tests: [TestLoad]
      reproduce: go test ./... -run TestLoad

timeout.log:
  recorded: go 1.26, `go test -timeout 1s ./...`
  causes:
    - rule: go/timeout
      category: timeout
      message: 'panic: test timed out after 1s'
      location: tax/tax_test.go:6
      tests: [TestDrain]
      reproduce: go test ./... -run TestDrain

toolchain.log:
  recorded: go 1.26, `go build ./...`
  causes:
    - rule: go/toolchain
      category: configuration
      message: 'go: go.mod requires go >= 1.99 (running go 1.26.3; GOTOOLCHAIN=local)'

vet.log:
  recorded: go 1.26, `go vet ./...`
  causes:
    - rule: go/vet
      category: lint
      message: fmt.Printf format %d has arg "three" of wrong type string
      location: main.go:6
      reproduce: go vet ./...

json.log:
  recorded: go 1.26, `go test -json ./...`, framed as an Actions step
  causes:
    - rule: go/json-message
      category: test
      message: Net(5) = 4, want 5
      location: tax_test.go:6
      tests: [TestNet]
      reproduce: go test ./... -run TestNet -json

goroutine-panic.log:
  recorded: go 1.26, `go test -v ./...`, framed as an Actions step
  causes:
    - rule: go/panic
      category: crash
      message: 'panic: runtime error: invalid memory address or nil pointer dereference'
      location: tax/tax.go:6
      tests: [TestRate]
      reproduce: go test ./... -run TestRate -v

gofmt-list.log:
  recorded: go 1.26, `gofmt -l .; test -z "$(gofmt -l .)"`, framed as an Actions step
  causes:
    - rule: linters/listed-file
      category: lint
      message: tax/b.go
      location: tax/b.go

logged-then-failed.log:
  recorded: go 1.26, `go test ./...`, framed as an Actions step
  causes:
    - rule: go/last-message
      category: test
      message: total is off by 3
      location: tax/tax_test.go:8
      tests: [TestA]
      reproduce: go test example.org/shop/tax -run TestA

import-cycle.log:
  recorded: go 1.26, `go build ./...`, framed as an Actions step
  causes:
    - rule: go/import-cycle
      category: build
      message: 'imports example.org/shop/a from b.go: import cycle not allowed'

log-fatal.log:
  recorded: go 1.26, `go test -v ./...`, framed as an Actions step
  causes:
    - rule: go/fatal-log
      category: test
      message: cannot open rates.csv
      tests: [TestB]

table.log:
  recorded: go 1.26, `go test ./...`, framed as an Actions step
  causes:
    - rule: go/comparison
      category: test
      message: Net(a) = 4, want 5
      location: tax/tax_test.go:9
      tests: [TestNet/a, TestNet/b]
      reproduce: go test example.org/shop/tax -run TestNet/a

subtest-timeout.log:
  recorded: go 1.26, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; go test -timeout 1s ./...`, framed as an
    Actions step
  causes:
    - rule: go/timeout
      category: timeout
      message: 'panic: test timed out after 1s'
      location: cart/cart_test.go:5
      tests: [TestDrain/full]
      reproduce: go test ./... -run TestDrain/full -timeout 1s

tidy-diff.log:
  recorded: go, `go mod tidy -diff`
  causes:
    - rule: go/tidy-diff
      category: dependency
      location: go.mod
      shows:
      - -require example.org/money
folder-option.log:
  recorded: Go 1.26.3
  causes:
  - rule: go/comparison
    message: rate = 19, want 20
    location: svc/tax_test.go:6
    tests:
    - TestTax
    reproduce: go -C svc test shop/svc -run TestTax
tags-of-another-run.log:
  recorded: Go 1.26.3
  causes:
  - rule: go/last-message
    location: a_test.go:8
    reproduce: go test -tags integration ./... && go test example.org/shop -run TestTax
gofmt-passes.log:
  recorded: Go 1.26.3, where the grep after gofmt fails
  causes:
  - rule: actions/exit-code
    location: null
    reproduce: null

ginkgo-1.log:
  recorded: Go 1.19 with Ginkgo 1, `go test -ginkgo.noColor`
  causes:
    - rule: unknown/test-report
      category: test
      message: Expected
      location: /app/tax_test.go:13
      tests: [knows Germany]
    - rule: go/old-ginkgo-panic
      category: test
      message: assignment to entry in nil map
      location: /app/tax_test.go:14
      tests: [knows France]

gocheck.log:
  recorded: Go 1.19 with gocheck
  causes:
    - rule: go/gocheck-failure
      category: test
      message: c.Assert(19, Equals, 16)
      location: cart_test.go:15
      tests: [CartSuite.TestTotal]

golden-cmp.log:
  recorded: go 1.26 and go-cmp 0.5.9, `go test ./...`
  causes:
    - rule: go/comparison
      location: till_test.go:18
      whole_message: "pear mismatch (-want +got): string(\n- \t\"RECEIPT\\n\\n* pear\\nbye\\n\",\n+ \t\"RECEIPT\\n\\n> pear\\nbye\\n\","
      tests:
        - TestPear
        - TestFig
        - TestPlum

golden-files.log:
  recorded: go 1.26, `go test -v ./...`
  causes:
    - rule: go/message
      location: till_test.go:16
      whole_message: |-
        receipt does not match pear.golden
        got:
        > pear
        want:
        * pear
      tests:
        - TestPear
        - TestFig
        - TestPlum

have-and-want.log:
  recorded: go 1.26, `go build ./...`
  causes:
    - rule: go/compile
      location: b.go:3
      whole_message: |-
        too many arguments in call to Receipt
        have (string, number)
        want (string)

message-below.log:
  recorded: go 1.26, `go test ./...`
  causes:
    - rule: go/message-below
      location: till_test.go:6
      whole_message: |-
        the menu lacks soup
        it has only bread
      tests:
        - TestMenu/lunch

silent-among-passes.log:
  recorded: go 1.26, `go test -v ./...`
  causes:
    - rule: unknown/failed-test
      location: null
      whole_message: TestFig failed
      tests:
        - TestFig
