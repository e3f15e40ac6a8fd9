# Swift, Xcode (also through xcpretty and xcbeautify), XCTest, Swift Testing, SwiftLint, CocoaPods and fastlane.
rules:
  - id: compile-error
    match: '^(?P<file>(?:/[^:]+|[^\s:]+)\.swift):(?P<line>\d+):\d+: error: (?P<message>.+)'
    generic: true
    category: build
    title: Compile error
    examples:
      match: ["/app/Sources/Cart.swift:3:20: error: cannot find 'rat' in scope"]

  - id: pretty-error
    match: '^\S*(?:❌\x{FE0F}?|\[x\]) +(?:(?P<file>/[^:]+):(?P<line>\d+):(?:\d+:)? |(?:fatal )?error: |ld: )(?P<message>.+)'
    category: build
    title: Build error
    examples:
      match: ["❌  /app/Sources/Cart.swift:3:20: cannot find 'rat' in scope", "❌  error: No profiles for 'org.example.store' were found"]

  - id: project-error
    match: '^(?:/.*\.xcodeproj: )?error: (?P<message>.+ \(in target ''.*'' from project ''.*''\)|no such module .*|Build input files? cannot be found.*)$'
    category: build
    title: Build error
    examples:
      match: ["error: Signing for \"Store\" requires a development team. (in target 'Store' from project 'Store')"]

  - id: xcodebuild
    match: '^xcodebuild: error: (?P<message>.+)'
    category: configuration
    title: xcodebuild cannot run as it was called
    examples:
      match: ["xcodebuild: error: 'Store.xcworkspace' does not exist."]

  - id: unresolved
    match: '^(?:error: (?:Dependencies could not be resolved|.* is using Swift tools version).*|\[!\] (?:CocoaPods could not find compatible versions|Unable to (?:find a specification|satisfy the following)|Error installing ).*)'
    category: dependency
    title: The dependencies cannot be resolved
    examples:
      match: ['[!] CocoaPods could not find compatible versions for pod "Ledger":']

  - id: pod-or-lane
    match: '^\[!\] (?P<message>[A-Z].+)'
    weight: hint
    generic: true
    examples:
      match: ["[!] The `Store.podspec` specification does not validate."]

  - id: stale-lock
    match: '^\[!\] (?P<message>There were changes to the (?:podfile|lockfile) in deployment mode)'
    category: dependency
    title: '`Podfile.lock` is out of date'
    advice: Run `pod install` and commit `Podfile.lock`.
    examples:
      match: ["[!] There were changes to the podfile in deployment mode:"]

  - id: pod-lint
    match: '^\s+- ERROR +\| (?P<message>.+)'
    category: lint
    title: The podspec does not validate
    examples:
      match: ["    - ERROR | [iOS] file patterns: The `source_files` pattern did not match any file."]

  - id: swiftlint
    match: '^(?P<file>(?:/[^:]+|[^\s:]+)\.swift):(?P<line>\d+):(?:\d+:)? error: (?P<message>.+ Violation: .+|\(\w+\) .+)'
    category: lint
    title: A Swift style check failed
    examples:
      match: ["/app/Cart.swift:3:9: error: Force Cast Violation: Force casts should be avoided (force_cast)"]

  - id: start
    role: test-start
    match: '^Test [Cc]ase ''(?:-\[(?P<class>\S+) (?P<method>\S+)\]|(?P<class>[\w.]+)\.(?P<method>\w+)(?:\(\))?)'' started'
    name: &name "{class}.{method}"
    examples:
      match: ["Test Case '-[StoreTests.TaxTests testGerman]' started."]

  - id: passed
    role: test-pass
    match: '^Test [Cc]ase ''(?:-\[(?P<class>\S+) (?P<method>\S+)\]|(?P<class>[\w.]+)\.(?P<method>\w+)(?:\(\))?)'' passed'
    name: *name
    examples:
      match: ["Test Case 'TaxTests.testDutch' passed (0.001 seconds)"]

  - id: failed
    role: test-fail
    match: '^Test [Cc]ase ''(?:-\[(?P<class>\S+) (?P<method>\S+)\]|(?P<class>[\w.]+)\.(?P<method>\w+)(?:\(\))?)'' failed'
    name: *name
    reproduce: swift test --filter {class}/{method}
    examples:
      match: ["Test Case '-[StoreTests.TaxTests testGerman]' failed (0.002 seconds)."]

  - id: assertion
    match: '^(?P<file>/[^:]+|[^\s:]+):(?P<line>\d+): error: (?:-\[.*?\]|\w+\.\w+) : (?P<message>.+)'
    category: test
    title: Assertion failed
    examples:
      match: ['/app/TaxTests.swift:7: error: TaxTests.testGerman : XCTAssertEqual failed: ("19") is not equal to ("16")']

  - id: pretty-failure
    role: test-report
    match: '^\s+[✗✖] (?P<test>\w+), (?P<message>.+)'
    category: test
    title: Assertion failed
    examples:
      match: ['    ✗ testGerman, XCTAssertEqual failed: ("19") is not equal to ("16")']

  - id: pretty-summary
    role: test-report
    match: '^  (?P<test>\w+), (?P<message>.+)'
    followed_by: '^  (?P<file>/.+\.(?:swift|mm?)):(?P<line>\d+)$'
    within: 2
    category: test
    examples:
      match: ["  testGerman, XCTAssertTrue failed\n  /app/Tests/TaxTests.swift:7"]

  - id: listed-test
    role: test-fail
    match: '^\t(?:\w+: )?(?:-\[(?P<class>\S+) (?P<method>\S+)\]|(?P<class>[\w.]+)\.(?P<method>\w+)\(\))$'
    preceded_by: '^Failing tests:$'
    within: 20
    name: *name
    examples:
      match: ["Failing tests:\n\tTaxTests.testGerman()"]

  - id: testing-failed
    match: '^Testing failed:$'
    followed_by: '^\t+(?P<message>\S.*[^:])$'
    within: 2
    weight: hint
    generic: true
    examples:
      match: ["Testing failed:\n\tUse of undeclared type 'Ledger'"]

  - id: signing
    match: '^(?:\S+ +)?(?:Code ?Sign(?:ing)? [Ee]rror: |No (?:signing certificate|profiles for) |Signing for ".*" requires a development team)'
    category: configuration
    title: The code cannot be signed
    advice: Pass `CODE_SIGNING_ALLOWED=NO` where the build needs no signature.
    examples:
      match: ["Code Sign error: No code signing identities found"]

  - id: issue
    role: test-report
    match: '^\S+ +Test (?P<test>.+?) recorded an issue .*?at (?P<file>\S+\.swift):(?P<line>\d+):\d+: (?P<message>.+)'
    category: test
    title: An expectation failed
    examples:
      match: ["✘ Test german() recorded an issue at TaxTests.swift:7:5: Expectation failed: (rate → 19) == 16"]

  - id: fatal-error
    match: '^(?P<file>\S+\.swift):(?P<line>\d+): (?P<message>(?:Fatal error|Precondition failed|Assertion failed).*)'
    category: crash
    title: The program trapped
    examples:
      match: ["Store/Tax.swift:4: Fatal error: Unexpectedly found nil while unwrapping an Optional value"]

  - id: totals
    role: wrapper
    match: '^\s*(?:\*\* [A-Z ]+ FAILED \*\*|The following build commands failed:|\(\d+ failures?\)$|Testing failed:$|Test Suite ''.*'' failed at|Executed \d+ tests?, with [1-9]|error: (?:fatalError$|emit-module command failed)|Command \w+ failed with a nonzero|fastlane finished with errors)'
    examples:
      match: ["** BUILD FAILED **"]

  - id: succeeded
    role: success
    match: '^\*\* [A-Z ]+ SUCCEEDED \*\*'
    examples:
      match: ["** TEST SUCCEEDED **"]
