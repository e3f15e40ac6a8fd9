# Lua, Busted, Luacheck and LuaRocks.
rules:
  - id: error
    match: '^\S*lua(?:jit|c|[\d.]*)?: (?P<file>[^\s:]+):(?P<line>\d+): (?P<message>.+)'
    generic: true
    examples:
      match: ["lua5.4: tax.lua:2: attempt to index a nil value (field 'rates')"]

  - id: frame
    role: frame
    match: '^\s+(?P<file>[^\s:]+\.lua):(?P<line>\d+): in '
    examples:
      match: ["\ttax.lua:4: in main chunk"]

  - id: report
    role: test-report
    match: '^(?:Failure|Error) (?:->|→) (?P<spec>\S+) @ \d+$'
    followed_by: '^(?P<test>\S.*)'
    within: 1
    reproduce: busted {spec}
    examples:
      match: ["Failure -> spec/tax_spec.lua @ 2\ntax knows the German rate"]

  - id: gtest-style-start
    role: test-start
    match: '^\[ RUN +\] \S+\.lua(?: @ |:)\d+: (?P<test>.+)'
    examples:
      match: ["[ RUN      ] spec/tax_spec.lua @ 2: tax rounds"]

  - id: gtest-style-passed
    role: test-pass
    match: '^\[ +OK \] \S+\.lua(?: @ |:)\d+: (?P<test>.+) \([\d.]+ ms\)$'
    examples:
      match: ["[       OK ] spec/tax_spec.lua @ 2: tax rounds (0.04 ms)"]

  - id: gtest-style-failed
    role: test-fail
    match: '^\[ +(?:FAILED|ERROR) +\] \S+\.lua(?: @ |:)\d+: (?P<test>.+) \([\d.]+ ms\)$'
    examples:
      match: ["[  ERROR   ] spec/tax_spec.lua @ 2: tax rounds (0.14 ms)"]

  # Neovim's runner repeats each error in the summary. Busted's own lists only the names.
  - id: gtest-style-report
    role: test-report
    match: '^\[ +(?:FAILED|ERROR) +\] \S+\.lua(?: @ |:)\d+: (?P<test>.+)'
    unless: ['\([\d.]+ ms\)$']
    examples:
      match: ["[  FAILED  ] spec/tax_spec.lua @ 2: tax knows the German rate"]

  - id: test-error
    match: '^(?P<file>[^\s:]+\.lua):(?P<line>\d+): (?P<message>.+)'
    preceded_by: '^(?:(?:Failure|Error) (?:->|→) |\[ +(?:RUN|FAILED|ERROR) +\] )'
    within: 2
    generic: true
    examples:
      match: ["Failure -> spec/tax_spec.lua @ 2\ntax knows the rate\nspec/tax_spec.lua:3: Expected objects to be equal."]

  - id: luacheck
    match: '^    (?P<file>[^\s:]+\.(?:lua|rockspec)):(?P<line>\d+):\d+: (?P<message>.+)'
    category: lint
    title: Luacheck found a fault
    reproduce: luacheck {file}
    examples:
      match: ["    cart.lua:1:7: unused variable 'spare'"]

  - id: install-failed
    match: '^Error: (?P<message>(?:No results matching query|Failed installing dependency|Could not satisfy dependency).*)'
    category: dependency
    title: LuaRocks cannot install a rock
    examples:
      match: ["Error: No results matching query were found for Lua 5.4."]

  - id: totals
    role: wrapper
    match: '^Total: \d+ warnings? / \d+ errors? in '
    unless: ['^Total: 0 warnings / 0 errors']
    examples:
      match: ["Total: 2 warnings / 0 errors in 1 file"]
