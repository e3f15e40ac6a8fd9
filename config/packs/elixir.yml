# Elixir, Mix, ExUnit, Credo and Dialyxir.
rules:
  - id: report
    role: test-report
    match: '^\s+\d+\) (?:(?:test|doctest|property|feature) (?P<test>.+) \([A-Z][\w.]*\)|(?P<test>[A-Z][\w.]*): failure on setup_all.*)$'
    followed_by: '^\s+(?P<place>\S+\.exs?:\d+)$|^\s+\*\* \('
    within: 1
    reproduce: mix test {place}
    examples:
      match: ["  1) test knows the German rate (TillTest)\n     test/till_test.exs:4"]

  - id: assertion
    match: '^ {5}(?P<message>Assertion (?:with \S+ )?failed.*|Refute with .*|match \(=\) failed|Expected (?:truthy|false or nil|exception|to ).*|Doctest failed|Comparison \(using .*)'
    preceded_by: '^\s+\S+\.exs?:\d+$'
    within: 2
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["     test/till_test.exs:4\n     Assertion with == failed"]

  - id: exception
    match: '^\s*(?P<message>\*\* \((?:[A-Z][\w.]*|exit|throw|EXIT from .*?)\) .*)'
    generic: true
    title: Unhandled exception
    examples:
      match: ['** (KeyError) key "NL" not found in: %{"DE" => 19}']

  - id: linked-exception
    match: '^\s*(?P<message>\*\* \([A-Z][\w.]*\) .*)'
    preceded_by: 'an exception was raised:$'
    within: 1
    inner: true
    generic: true
    examples:
      match: ["** (EXIT from #PID<0.161.0>) an exception was raised:\n    ** (KeyError) key :de not found"]

  - id: timeout
    match: '^\s*\*\* \(ExUnit\.TimeoutError\)'
    category: timeout
    title: A test timed out
    examples:
      match: ["     ** (ExUnit.TimeoutError) test timed out after 60000ms."]

  - id: frame
    role: frame
    match: '^\s+(?:\([\w .-]+\) )?(?P<file>[^\s:]+\.(?:exs?|erl)):(?P<line>\d+): (?P<function>\S.*)'
    unless: [&library '^\s+\((?:elixir|stdlib|kernel|mix|ex_unit|logger)\b']
    examples:
      match: ["    (till 0.1.0) lib/till.ex:3: Till.rate/1"]

  - id: library-frame
    role: frame
    match: *library
    examples:
      match: ["    (elixir 1.14.0) lib/enum.ex:975: Enum.each/2"]

  - id: compile-error
    match: '^\*\* \((?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error\) (?:.* on )?(?P<file>[^\s:]+):(?P<line>\d+):(?:\d+:)?(?: (?P<message>.+))?'
    category: build
    title: Compile error
    examples:
      match: ["** (CompileError) lib/cart.ex:2: undefined function sum/1"]

  - id: diagnostic
    match: '^\s*error: (?P<message>.+)'
    followed_by: '^\s+(?:└─ )?(?P<file>[^\s:]+\.(?:exs?|heex)):(?P<line>\d+)'
    within: 8
    category: build
    title: Compile error
    examples:
      match: ["    error: undefined variable \"sum\"\n    │\n    └─ lib/cart.ex:2:18: Cart.total/1"]

  - id: warning-as-error
    match: '^Compilation failed due to warnings'
    preceded_by: '^\s*warning: (?P<message>.+)'
    within: 30
    category: build
    title: A warning counts as an error
    examples:
      match: ["warning: variable \"spare\" is unused\n  lib/cart.ex:2: Cart.total/1\nCompilation failed due to warnings"]

  - id: unformatted
    match: '^\*\* \(Mix\) mix format failed'
    category: lint
    title: Files are not formatted
    advice: Run `mix format` and commit the result.
    reproduce: mix format --check-formatted
    examples:
      match: ["** (Mix) mix format failed due to --check-formatted."]

  - id: unformatted-file
    role: frame
    match: '^  \* (?P<file>\S+\.(?:exs?|heex))$'
    examples:
      match: ["  * lib/tax.ex"]

  - id: dependency
    match: '^\*\* \(Mix\) (?:Can''t continue due to errors on dependencies|Hex dependency resolution failed|No (?:matching version|package with name)|Unused dependencies in mix\.lock|Your mix\.lock is out of date)'
    before: 8
    category: dependency
    title: Mix cannot provide the dependencies
    examples:
      match: ["** (Mix) Can't continue due to errors on dependencies"]

  - id: credo
    match: '^┃ \[[A-Z]\] \S+ (?P<message>.+)'
    followed_by: '^┃ +(?P<file>[^\s:]+\.exs?):(?P<line>\d+)'
    within: 3
    category: lint
    title: Credo found an issue
    examples:
      match: ["┃ [R] → Modules should have a @moduledoc tag.\n┃       lib/cart.ex:1:11 #(Cart)"]

  - id: dialyzer
    match: '^(?P<file>[^\s:]+\.ex):(?P<line>\d+):(?:\d+:)?[a-z_]+$'
    followed_by: '^(?P<message>\S.*)'
    within: 1
    category: lint
    title: Dialyzer found a discrepancy
    examples:
      match: ["lib/cart.ex:4:no_return\nFunction total/1 has no local return."]

  - id: totals
    role: wrapper
    match: '^(?:(?:\d+ \w+, )*\d+ tests?, [1-9]\d* failures?|== Compilation error in file |\*\* \(CompileError\) \S+ cannot compile module)'
    examples:
      match: ["3 tests, 2 failures"]

  - id: all-passed
    role: success
    match: '^(?:\d+ \w+, )*\d+ tests?, 0 failures'
    examples:
      match: ["2 doctests, 3 tests, 0 failures"]
