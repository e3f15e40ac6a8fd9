# erlc, rebar3, EUnit and Common Test.
rules:
  - id: compile-error
    match: '^(?P<file>[^\s:]+\.[ehxy]rl):(?P<line>\d+):(?:\d+:)? (?P<message>.+)'
    unless: [': Warning: ']
    category: build
    title: Compile error
    examples:
      match: ["src/till.erl:6:12: variable 'Sum' is unbound"]
      no_match: ["src/till.erl:6:1: Warning: function total/0 is unused"]

  - id: rich-compile-error
    match: '^\s+┌─ (?P<file>\S+\.[eh]rl):$'
    followed_by: '^\s+│\s+╰── (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["   ┌─ src/till.erl:\n   │\n 6 │  total() -> Sum.\n   │             ╰── variable 'Sum' is unbound"]

  - id: eunit-report
    role: test-report
    match: '^\s*(?P<module>[a-z]\w*):(?:\d+:)? (?P<function>[\w/-]+).*\.\.\.\*(?:failed|timed out)\*$'
    name: "{module}:{function}"
    examples:
      match: ["till: german_test (module 'till')...*failed*"]

  - id: eunit-error
    match: '^\*\*(?P<message>(?:error|exit|throw):.+)'
    generic: true
    examples:
      match: ["**error:{assertEqual,[{module,till},"]

  - id: rebar-report
    role: test-report
    match: '^  \d+\) (?P<test>[a-z]\w*:\w+)/\d'
    followed_by: '^\s+Failure/Error: (?P<message>.+)'
    within: 2
    reproduce: rebar3 eunit --test={test}
    examples:
      match: ["  1) till:german_test/0: module 'till'\n     Failure/Error: ?assertEqual(16, rate ( de ))"]

  - id: ct-report
    role: test-report
    match: '^%%% (?P<module>\w+) ==> (?P<case>\S+): FAILED$'
    followed_by: '^%%% \w+ ==> (?P<message>.+)'
    within: 1
    name: "{module}:{case}"
    examples:
      match: ["%%% till_SUITE ==> german: FAILED\n%%% till_SUITE ==> {{badmatch,19},"]

  - id: ct-run-report
    role: test-report
    match: '^(?P<test>\w+:\w+) failed(?: on line \d+)?$'
    followed_by: '^Reason: (?P<message>.+)'
    within: 1
    examples:
      match: ["till_SUITE:german failed on line 4\nReason: {badmatch,19}"]

  - id: frame
    role: frame
    match: '^in (?:function|call from) \S+ \((?P<file>\S+/\S+\.erl), line (?P<line>\d+)\)'
    examples:
      match: ["in function till:german_test/0 (src/till.erl, line 5)"]

  - id: term-frame
    role: frame
    match: '^\s+\[\{file,"(?P<file>\S*/\S+\.erl)"\},$'
    followed_by: '^\s+\{line,(?P<line>\d+)\}'
    within: 1
    examples:
      match: ["  [{file,\"/app/test/till_SUITE.erl\"},\n   {line,4}]},"]

  - id: dialyzer
    match: '^(?P<file>\S+\.[eh]rl)$'
    followed_by: '^(?: *|Line )(?P<line>\d+)(?: Column \d+)?: (?P<message>\S.*)'
    within: 1
    category: lint
    title: Dialyzer found a discrepancy
    examples:
      match: ["src/tax.erl\n   7: Function rate/0 has no local return"]

  - id: dependency
    match: '^===> (?P<message>(?:Failed to fetch and copy dep|Package not found|Dependency failure).*)'
    category: dependency
    title: rebar3 cannot fetch a dependency
    examples:
      match: ["===> Package not found in any repo: ledger 2.0"]

  - id: totals
    role: wrapper
    match: '^(?:===> (?:Error running tests|Warnings occurr?ed running dialyzer|Failures occurr?ed running tests|Compiling \S+ failed)|  Failed: [1-9]\d*\.  Skipped: |Failed \d+ tests\. |ERROR: (?:.* failed while processing|One or more eunit))'
    examples:
      match: ["===> Error running tests"]
