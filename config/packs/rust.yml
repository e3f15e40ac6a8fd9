# rustc, Clippy, rustfmt, Cargo, libtest, nextest and panics.
rules:
  - id: compile-error
    match: '^\s*error(?:\[E\d+\])?: (?P<message>.+)'
    followed_by: '^\s*--> (?P<file>\S+\.rs):(?P<line>\d+):\d+$'
    within: 2
    generic: true
    category: build
    title: Compile error
    examples:
      match: ["error[E0308]: mismatched types\n --> src/lib.rs:4:5"]

  - id: unplaced-error
    match: '^\s*error\[E\d+\]: (?P<message>.+)'
    generic: true
    category: build
    title: Compile error
    examples:
      match: ["error[E0463]: can't find crate for `core`"]

  - id: short-error
    match: '^(?P<file>\S+\.rs):(?P<line>\d+):\d+: (?:\d+:\d+ )?error(?:\[E\d+\])?: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["src/lib.rs:4:5: error[E0308]: mismatched types"]

  - id: clippy
    match: '^\s*error: (?P<message>.+)'
    followed_by: '^\s*= help: for further information visit \S+rust-clippy'
    within: 30
    unless: ['could not compile']
    category: lint
    title: Clippy found a fault
    reproduce: cargo clippy --all-targets -- -D warnings
    examples:
      match: ["error: length comparison to zero\n  = help: for further information visit https://example.org/rust-clippy/#len_zero"]

  # Clippy and `cargo check` say "Checking" where a build says "Compiling".
  - id: denied-warning
    match: '^error: (?P<message>.+)'
    preceded_by: '^\s+Checking \S+ v\d'
    followed_by: '^\s*= note: `-D \S+ implied by `-D warnings`'
    within: 15
    category: lint
    title: A warning is treated as an error
    examples:
      match: ["    Checking shop v0.1.0\nerror: unused variable: `x`\n  = note: `-D unused-variables` implied by `-D warnings`"]

  - id: unformatted
    match: '^Diff in (?P<file>\S+\.rs)(?::| at line )(?P<line>\d+):$'
    category: lint
    title: Files are not formatted
    advice: Run `cargo fmt` and commit the result.
    reproduce: cargo fmt --check
    examples:
      match: ["Diff in /app/src/lib.rs:1:"]

  - id: bad-manifest
    match: '^error: (?P<message>.+)'
    followed_by: '^\s*--> (?P<file>\S*Cargo\.toml):(?P<line>\d+)'
    within: 2
    category: configuration
    title: Cargo cannot read a manifest
    examples:
      match: ["error: string values must be quoted\n --> Cargo.toml:7:8"]

  - id: cargo-error
    match: '^error: (?P<message>failed to (?:parse|load) (?:manifest|lock file).*|no such command: .*|could not find `Cargo\.toml`.*|(?:the package .*|none of the selected packages) .*features?\b.*|.* is not installed for the toolchain.*|toolchain .* is not install.*|component .* is unavailable.*)'
    category: configuration
    title: Cargo cannot run as it was called
    examples:
      match: ["error: no such command: `nextest`"]

  - id: unresolved
    match: '^\s*error: (?P<message>failed to select a version .*|no matching package .*|package `.*` cannot be built because it requires rustc.*|rustc \S+ is not supported by .*)'
    category: dependency
    title: Cargo cannot resolve the dependencies
    examples:
      match: ['error: failed to select a version for the requirement `money = "^2"`']

  - id: fetch-failed
    match: '^\s*error: (?P<message>failed to (?:get `.*` as a dependency|download|load source for dependency).*)'
    until: '^\s*(?:error|warning)\b'
    generic: true
    category: dependency
    title: Cargo cannot fetch a dependency
    examples:
      match: ["error: failed to get `ledger` as a dependency of package `app v0.1.0`"]

  - id: stale-lock
    match: '^\s*error: (?P<message>.*the lock file .*--(?:locked|frozen) was passed.*)'
    category: dependency
    title: "`Cargo.lock` is out of date"
    advice: Run `cargo check` and commit `Cargo.lock`.
    examples:
      match: ["error: the lock file /app/Cargo.lock needs to be updated but --locked was passed to prevent this"]

  - id: advisory
    match: '^(?:error\[(?:vulnerability|unmaintained|unsound|yanked|rejected|banned|duplicate|unlicensed)\]: .+|error: \d+ (?:vulnerabilit(?:y|ies)|denied warnings?) found!)'
    category: dependency
    title: A dependency fails the audit
    examples:
      match: ["error[vulnerability]: Use after free in ledger", "error: 1 vulnerability found!"]

  - id: compiler-crashed
    match: '^\s*(?:error: (?P<message>internal compiler error: .+|the compiler unexpectedly panicked.*|rustc interrupted by SIG.*)|process didn''t exit successfully: `\S*rustc .*\((?P<message>signal: (?:4|6|11), SIG.*)\)$)'
    category: crash
    title: The compiler crashed
    examples:
      match: ["error: internal compiler error: no type for local variable", "error: rustc interrupted by SIGSEGV, printing backtrace"]

  - id: compiler-killed
    match: '^\s*process didn''t exit successfully: `\S*rustc .*\((?P<message>signal: 9, SIGKILL.*)\)$'
    category: resource
    title: The compiler was killed
    advice: It most likely ran out of memory. Build with fewer parallel jobs, or on a larger runner.
    examples:
      match: ["  process didn't exit successfully: `rustc --crate-name shop src/lib.rs` (signal: 9, SIGKILL: kill)"]

  - id: step-failed
    role: symptom
    match: '^\s*error: (?P<message>failed to run custom build command for .*|linking with .* failed.*|linker .* not found)'
    category: build
    title: A build script or the linker failed
    examples:
      match: ["error: failed to run custom build command for `app v0.1.0`"]

  - id: build-script-panic
    match: '^  thread ''main''(?: \(\d+\))? panicked at (?P<file>\S+):(?P<line>\d+):\d+:$'
    preceded_by: '^  --- stderr$'
    followed_by: &panic-message '^\s*(?P<message>\S.*)'
    within: 10
    category: build
    title: A build script panicked
    examples:
      match: ["  --- stderr\n  thread 'main' panicked at build.rs:3:29:\n  PROTOC is not set"]

  - id: panic
    match: '^\s*thread ''.*''(?: \(\d+\))? panicked at (?P<file>\S+):(?P<line>\d+):\d+:$'
    followed_by: *panic-message
    within: 3
    generic: true
    title: Panic
    headlines:
      - '`{test}` failed comparing `{left}` with `{right}`'
      - '`{test}` panicked: `{gist}`'
      - 'Panic in `{file}`: `{gist}`'
    examples:
      match: ["thread 'tests::dutch' (11471) panicked at src/lib.rs:2:50:\nno rate for country"]

  # trybuild prints compiler errors that a test expects, and then panics with a count.
  - id: expected-errors
    role: noise
    match: '^\s*EXPECTED:$'
    followed_by: '^\s*┈{10}'
    within: 1
    until: '^\s*note: If the actual output is the correct output'
    examples:
      match: ["EXPECTED:\n┈┈┈┈┈┈┈┈┈┈┈┈"]

  - id: other-errors-expected
    match: '^\s*thread ''.*''(?: \(\d+\))? panicked at .*/trybuild-[\d.]+/'
    preceded_by: '^\s*(?P<message>test (?P<file>\S+\.rs) (?:\[.*\] )?\.\.\. mismatch)$'
    within: 1000
    category: test
    title: The compiler's errors for `{file}` are not the expected ones
    advice: If the new errors are right, run the test with `TRYBUILD=overwrite` and commit the `.stderr` file.
    examples:
      match: ["test tests/ui/a.rs ... mismatch\nthread 'ui' panicked at /registry/trybuild-1.0.76/src/run.rs:101:13:"]

  - id: old-panic
    match: '^\s*thread ''.*'' panicked at ''(?P<message>.*?)(?:'', (?P<file>\S+?):(?P<line>\d+)(?::\d+)?)?$'
    generic: true
    title: Panic
    examples:
      match: ["thread 'dutch' panicked at 'no rate for country', src/lib.rs:2:50"]

  - id: main-returned
    match: '^Error: (?P<message>.+)'
    preceded_by: '^\s+Running `\S*target/'
    within: 50
    generic: true
    examples:
      match: ["     Running `target/debug/store`\nError: Os { code: 2, kind: NotFound }"]

  - id: no-panic
    match: '^note: (?P<message>test did not panic as expected|panic did not contain expected string)(?: at (?P<file>\S+?):(?P<line>\d+))?'
    category: test
    title: A test did not panic as it should
    examples:
      match: ["note: test did not panic as expected at src/lib.rs:8:4"]

  - id: stack-overflow
    match: '^\s*(?P<message>thread ''(?P<test>.*)''(?: \(\d+\))? has overflowed its stack)'
    category: crash
    title: Stack overflow
    examples:
      match: ["thread 'deep' (11705) has overflowed its stack"]

  - id: out-of-memory
    match: '^\s*memory allocation of \d+ bytes failed'
    category: resource
    title: The program ran out of memory
    examples:
      match: ["memory allocation of 4294967296 bytes failed"]

  - id: killed
    role: symptom
    match: '^\s+process didn''t exit successfully: .*\((?P<message>signal: \d+, SIG\w+.*)\)$'
    category: crash
    title: A signal ended the program
    examples:
      match: ["  process didn't exit successfully: `target/debug/app` (signal: 11, SIGSEGV: invalid memory reference)"]

  - id: frame
    role: frame
    match: '^\s+at (?P<file>\S+\.rs):(?P<line>\d+)(?::\d+)?$'
    examples:
      match: ["             at ./src/lib.rs:2:50"]

  # insta panics in its own code, and names the assertion above its diff.
  - id: snapshot-frame
    role: frame
    match: '^Source: (?P<file>\S+\.rs):(?P<line>\d+)$'
    examples:
      match: ["Source: src/lib.rs:5"]

  - id: library-frame
    role: frame
    match: '^\s+\d+: +(?:0x\w+ - )?<?(?:core|std|alloc|test|__rustc|rust_begin_unwind|fn\()'
    examples:
      match: ["   1: core::panicking::panic_fmt"]

  - id: start
    role: test-start
    match: '^test (?P<test>\S.*?)(?: - should panic)? \.\.\.(?: |$)'
    examples:
      match: ["test tests::german ..."]

  # A test runs in a thread of its name, which tells whose panic this is when the output is not captured.
  - id: panicking-test
    role: test-start
    match: '^\s*thread ''(?P<test>\w+(?:::|_)[\w:]+)''(?: \(\d+\))? panicked at '
    examples:
      match: ["thread 'tax::german' panicked at src/tax.rs:7:9:"]
      no_match: ["thread 'main' panicked at src/main.rs:7:9:"]

  - id: passed
    role: test-pass
    match: '^test (?P<test>\S.*?)(?: - should panic)? \.\.\. ok$'
    examples:
      match: ["test tests::unknown - should panic ... ok"]

  - id: ignored
    role: test-skip
    match: '^test (?P<test>\S.*?) \.\.\. ignored'
    examples:
      match: ["test tests::slow ... ignored, takes an hour"]

  - id: failed
    role: test-fail
    match: '^test (?P<test>\S.*?)(?: - (?:should panic|compile(?: fail)?))? \.\.\. FAILED$'
    examples:
      match: ["test tests::german ... FAILED"]

  - id: failed-after-output
    role: test-fail
    match: '^    (?P<test>[a-z_]\w*(?:::\w+)*)$'
    preceded_by: '^failures:$'
    followed_by: '^test result: FAILED'
    within: 20
    reproduce: &one-test cargo test -- --exact {test}
    examples:
      match: ["failures:\n    tests::german\n\ntest result: FAILED. 1 passed; 1 failed"]

  - id: report
    role: test-report
    match: '^---- (?P<test>\S+) stdout ----$'
    unless: ['^---- (?:begin|start|end) ']
    reproduce: *one-test
    examples:
      match: ["---- tests::dutch stdout ----"]

  - id: other-report
    role: test-report
    match: '^---- (?P<test>\S+ .+) stdout ----$'
    examples:
      match: ["---- src/lib.rs - add (line 3) stdout ----"]

  - id: shown-output
    role: noise
    match: '^successes:$'
    until: '^(?:failures:$|test result: )'
    examples:
      match: ["successes:"]

  - id: end-of-reports
    role: boundary
    match: '^(?:failures:$|test result: |\s+Summary \[ *[\d.]+s\] )'
    examples:
      match: ["failures:"]

  - id: nextest-report
    role: test-report
    match: '^\s+(?:TRY \d+ )?(?:FAIL|SIG[A-Z]+|ABORT) \[ *[\d.]+s\] (?:\(.*?\) )?\S+ (?P<test>\S+)$'
    followed_by: '^\s*(?:std(?:out|err) ─|(?:---|─+) (?:TRY \d+ )?STD(?:OUT|ERR))'
    within: 2
    reproduce: &nextest cargo nextest run {test}
    examples:
      match: ["        FAIL [   0.586s] (1/3) app tests::dutch\n  stdout ───"]

  - id: nextest-failed
    role: test-fail
    match: '^\s+(?:TRY \d+ )?(?:FAIL|SIG[A-Z]+|ABORT) \[ *[\d.]+s\] (?:\(.*?\) )?\S+ (?P<test>\S+)$'
    reproduce: *nextest
    examples:
      match: ["        FAIL [   0.586s] app tests::dutch"]

  - id: nextest-timeout
    role: test-fail
    match: '^\s+(?:TRY \d+ )?(?P<message>(?:TIMEOUT|TMT) \[ *[\d.]+s\]) (?:\(.*?\) )?\S+ (?P<test>\S+)$'
    category: timeout
    title: A test timed out
    reproduce: *nextest
    examples:
      match: ["     TIMEOUT [   2.005s] (2/2) app tests::slow"]

  - id: nextest-passed
    role: test-pass
    match: '^\s+(?P<retries>TRY \d+ )?PASS \[ *[\d.]+s\] (?:\(.*?\) )?\S+ (?P<test>\S+)$'
    examples:
      match: ["  TRY 2 PASS [   0.024s] (1/2) app tests::shaky"]

  - id: totals
    role: wrapper
    match: '^\s*(?:(?:error: )?Could not compile `|error: (?:could not (?:compile|document) |aborting due to |(?:doc)?test (?:run )?failed|\d+ targets? failed|build failed|process didn''t exit)|test result: FAILED)'
    examples:
      match: ["error: could not compile `app` (lib) due to 1 previous error"]

  - id: epilogue
    role: noise
    match: '^\s*(?:For more information about (?:this|an) error|Some errors have detailed|warning: (?:build failed, waiting|spurious network)|note: (?:run with `RUST_BACKTRACE|Some details are omitted))'
    examples:
      match: ["For more information about this error, try `rustc --explain E0308`."]

  - id: succeeded
    role: success
    match: '^(?:test result: ok\.|\s+Finished .* target\(s\) in )'
    examples:
      match: ["test result: ok. 1 passed; 0 failed; 0 ignored"]

  - id: fact-version
    role: fact
    category: build
    match: '^(?: +\S+ (?:installed|updated|unchanged) - )?rustc (?P<version>\d\S*) \('
    name: Rust
    examples:
      match: ["rustc 1.80.0 (051478957 2024-07-21)"]
