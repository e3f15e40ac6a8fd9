# Dart and Flutter.
rules:
  - id: compile-error
    match: '^\s*(?P<file>[^\s:]+\.dart):(?P<line>\d+):\d+: Error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["lib/cart.dart:3:20: Error: Method not found: 'rat'."]

  - id: analyser
    match: '^\s*(?:error|warning) (?:• (?P<message>.+) • (?P<file>\S+\.dart):(?P<line>\d+):\d+ •|- (?P<file>\S+\.dart):(?P<line>\d+):\d+ - (?P<message>.+))'
    category: lint
    title: The analyser found an issue
    examples:
      match: ["  error • Undefined name 'rat' • lib/cart.dart:3:20 • undefined_identifier", "warning - lib/cart.dart:1:8 - Unused import."]

  - id: unformatted
    match: '^Changed (?P<file>\S+\.dart)$'
    category: lint
    title: Files are not formatted
    advice: Run `dart format .` and commit the result.
    reproduce: dart format --output=none --set-exit-if-changed {file}
    examples:
      match: ["Changed lib/cart.dart"]

  - id: report
    role: test-report
    match: '^(?:\d\d:\d\d \+\d+(?: ~\d+)? -\d+: (?P<test>.+) \[E\]|(?:##\[group\]|::group::)?❌ (?P<test>.+) \(failed\))$'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 1
    examples:
      match: ["00:01 +2 -1: tax knows the German rate [E]\n  Expected: <16>"]

  - id: frame
    role: frame
    match: '^\s*(?P<file>[\w/.-]+\.dart) (?P<line>\d+):\d+ +\S'
    examples:
      match: ["  test/tax_test.dart 7:5  main.<fn>"]

  - id: progress
    role: boundary
    match: '^\d\d:\d\d \+\d+(?: ~\d+)?(?: -\d+)?: .*[^\]]$'
    examples:
      match: ["00:01 +3 -1: Some tests failed."]
