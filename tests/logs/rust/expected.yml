backtrace.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: test
      message: no rate for country
      location: src/lib.rs:2
      tests: ['tests::dutch']
      reproduce: cargo test -- --exact tests::dutch

bad-manifest.log:
  recorded: Cargo
  causes:
    - rule: rust/bad-manifest
      category: configuration
      message: string values must be quoted, expected literal string
      location: Cargo.toml:7

borrow-colour.log:
  recorded: Cargo
  causes:
    - rule: rust/compile-error
      category: build
      message: 'use of moved value: `name`'
      location: src/lib.rs:3

build-script.log:
  recorded: Cargo
  causes:
    - rule: rust/build-script-panic
      category: build
      message: 'PROTOC must name the protobuf compiler: NotPresent'
      location: build.rs:3

clippy.log:
  recorded: Clippy
  causes:
    - rule: rust/clippy
      category: lint
      message: length comparison to zero
      location: src/lib.rs:2
      reproduce: cargo clippy --all-targets -- -D warnings

denied-warning.log:
  recorded: Cargo
  causes:
    - rule: rust/compile-error
      category: build
      message: 'unused variable: `spare`'
      location: src/lib.rs:2

doc-test.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:3
      tests: [src/lib.rs - add (line 3)]

error-returned.log:
  recorded: Cargo
  causes:
    - rule: rust/no-panic
      category: test
      message: test did not panic as expected
      location: src/lib.rs:8
      tests: [rejects_zero]
      reproduce: cargo test -- --exact rejects_zero
    - rule: unknown/test-report
      category: test
      message: 'Error: ParseIntError { kind: InvalidDigit }'
      tests: [parses]
      reproduce: cargo test -- --exact parses

fmt.log:
  recorded: rustfmt
  causes:
    - rule: rust/unformatted
      category: lint
      message: 'Diff in /home/runner/work/app/app/src/lib.rs:1:'
      location: src/lib.rs:1
      reproduce: cargo fmt --check

link.log:
  recorded: Cargo
  causes:
    - rule: linker/undefined-symbol
      category: build
      message: 'undefined symbol: checksum'
      location: src/main.rs:2

nextest-flaky.log:
  recorded: cargo-nextest
  causes:
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:8
      tests: ['tests::german']
      reproduce: cargo nextest run tests::german
  flaky: ['tests::shaky']

nextest-timeout.log:
  recorded: cargo-nextest
  causes:
    - rule: rust/nextest-timeout
      category: timeout
      message: TIMEOUT [   2.005s]
      tests: ['tests::slow']
      reproduce: cargo nextest run tests::slow

nextest.log:
  recorded: cargo-nextest
  causes:
    - rule: rust/panic
      category: test
      message: no rate for country
      location: src/lib.rs:2
      tests: ['tests::dutch']
      reproduce: cargo nextest run tests::dutch
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:8
      tests: ['tests::german']
      reproduce: cargo nextest run tests::german

nocapture.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:8
      tests: ['tests::german']
      reproduce: cargo test -- --exact tests::german

passing-nocapture.log:
  recorded: Cargo
  causes: []

quiet.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:8
      tests: ['tests::german']
      reproduce: cargo test -- --exact tests::german

run-panic.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: runtime
      message: 'index out of bounds: the len is 1 but the index is 3'
      location: src/main.rs:3

stack-overflow.log:
  recorded: Cargo
  causes:
    - rule: rust/stack-overflow
      category: crash
      message: thread 'deep' (11705) has overflowed its stack
      tests: [deep]

stale-lock.log:
  recorded: Cargo
  causes:
    - rule: rust/stale-lock
      category: dependency
      message: cannot update the lock file /home/runner/work/app/app/Cargo.lock because

two-causes.log:
  recorded: Cargo
  causes:
    - rule: rust/panic
      category: test
      message: no rate for country
      location: src/lib.rs:2
      tests: ['tests::dutch', 'tests::french']
      reproduce: cargo test -- --exact tests::dutch
    - rule: rust/panic
      category: test
      message: assertion `left == right` failed
      location: src/lib.rs:14
      tests: ['tests::german']
      reproduce: cargo test -- --exact tests::german

type-error.log:
  recorded: Cargo
  causes:
    - rule: rust/compile-error
      category: build
      message: mismatched types
      location: src/lib.rs:4

unreachable.log:
  recorded: Cargo
  causes:
    - rule: network/refused
      category: infrastructure
      message: failed to get `ledger` as a dependency of package `app v0.1.0

version-conflict.log:
  recorded: Cargo
  causes:
    - rule: rust/unresolved
      category: dependency
      message: failed to select a version for the requirement `money = "^2"`

caught-panic.log:
  recorded: cargo test
  causes:
    - rule: rust/panic
      category: test
      message: 'assertion `left == right` failed: sum'
      location: src/lib.rs:8
      tests:
      - t::c_caught
      reproduce: cargo test -- --exact t::c_caught

parallel-nocapture.log:
  recorded: cargo test
  causes:
    - rule: rust/panic
      category: test
      message: rates table is loaded
      location: src/lib.rs:1
      tests:
      - t::a_nl
      - t::a_fr
      reproduce: cargo test -- --exact t::a_nl

allocation.log:
  recorded: cargo test
  causes:
    - rule: rust/out-of-memory
      category: resource
      message: memory allocation of 70368744177664 bytes failed
      location: src/lib.rs:12

main-returns-error.log:
  recorded: cargo run
  causes:
    - rule: rust/main-returned
      category: runtime
      message: 'Os { code: 2, kind: NotFound, message: "No such file or directory" }'

clippy-denied-warning.log:
  recorded: Cargo 1.95, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; cargo clippy -- -D warnings`, framed
    as an Actions step
  causes:
    - rule: rust/denied-warning
      category: lint
      message: 'unused variable: `x`'
      location: src/lib.rs:2
trybuild.log:
  recorded: cargo 1.95.0, with trybuild 1.0.76
  causes:
  - rule: rust/other-errors-expected
    location: tests/ui/wrong_types.rs
    tests: [misuse_does_not_compile]
    shows: ['(euros: u32) -> u32', '(euros: u32) -> u64']
missing-member.log:
  recorded: Cargo 1.95
  causes:
  - rule: rust/fetch-failed
    message: '— failed to read `/home/runner/work/shop/shop/crates/tax/Cargo.toml`: No such file or directory (os error 2)'
    location: null
    reproduce: cargo build
unknown-option.log:
  recorded: Cargo 1.95
  causes:
  - rule: generic/unknown-option
    message: 'error: unexpected argument ''--frozen-lockfile'' found'
    location: null
    reproduce: cargo build --frozen-lockfile
manifest-path.log:
  recorded: Cargo 1.95
  causes:
  - rule: unknown/test-report
    message: 'Error: ParseIntError { kind: InvalidDigit }'
    location: null
    tests:
    - french
    reproduce: cargo test --manifest-path native/Cargo.toml -- --exact french
feature-test.log:
  recorded: Cargo 1.95
  causes:
  - rule: rust/panic
    message: 'assertion failed: 1 > 2'
    location: src/lib.rs:4
    tests:
    - french
    reproduce: cargo test --all-features -- --exact french
rustdoc-link.log:
  recorded: Cargo 1.95
  causes:
  - rule: rust/compile-error
    message: unresolved link to `Rat`
    location: src/lib.rs:1
    reproduce: RUSTDOCFLAGS="-D warnings" cargo doc

insta.log:
  recorded: cargo 1.95.0 and insta 1.21.0, `cargo test --lib`
  causes:
    - rule: rust/panic
      location: src/lib.rs:5
      whole_message: |-
        snapshot assertion for 'fig' failed in line 5
        -* fig
        +# fig
      tests:
        - fig
        - pear
        - plum

doc-test-2021.log:
  recorded: cargo 1.95.0, `cargo test --doc`
  causes:
    - rule: rust/panic
      location: src/lib.rs:20
      whole_message: |-
        assertion `left == right` failed
        left: 19
        right: 21
      tests:
        - src/lib.rs - rate (line 20)

doc-test-2024.log:
  recorded: cargo 1.95.0, `cargo test --doc`
  causes:
    - rule: rust/panic
      location: src/lib.rs:20
      whole_message: |-
        assertion `left == right` failed
        left: 19
        right: 21
      tests:
        - src/lib.rs - rate (line 20)
