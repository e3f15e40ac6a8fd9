# Ruby itself, and Rake.
rules:
  - id: exception
    match: '^(?P<file>[^\s:]+|<internal:[^>]+>):(?P<line>\d+):in [`''][^'']*'': (?P<message>.+)'
    unless: [': warning: ']
    generic: true
    title: Unhandled exception
    examples:
      match: ["lib/tax.rb:4:in `fetch': key not found: \"NL\" (KeyError)", "lib/tax.rb:4:in 'Hash#fetch': key not found (KeyError)"]

  - id: frame
    role: frame
    match: '^\s*(?:# |from |\d+: from )?(?P<file>[^\s:]+|<internal:[^>]+>):(?P<line>\d+):in [`''](?P<function>[^'']*)''$'
    examples:
      match: ["\tfrom bin/report.rb:2:in `<main>'", "     # ./lib/tax.rb:4:in 'Tax.rate'"]

  - id: syntax-error
    match: '^(?:\S+: |\s+)?(?P<file>[^\s:]+\.(?:rb|rake|gemspec)):(?P<line>\d+): (?P<message>syntax errors?(?:,| found).*)'
    category: build
    title: Syntax error
    examples:
      match: ["bin/bad.rb:3: syntax error, unexpected end-of-input, expecting `end'"]

  - id: cannot-load
    match: 'cannot load such file -- (?P<feature>\S+)'
    weight: hint
    category: dependency
    title: Ruby cannot load `{feature}`
    advice: Add its gem to the Gemfile, or correct the path.
    examples:
      match: ["LoadError: cannot load such file -- ledger"]

  - id: missing-variable
    match: '^(?:\S+:in \S+fetch'': |\s*(?:KeyError: )?)key not found: "(?P<variable>[A-Z][A-Z\d]*_[A-Z\d_]+)"'
    weight: hint
    category: configuration
    title: The variable `{variable}` is not set
    advice: Set it in the job's environment. Pull requests from forks get no secrets.
    examples:
      match: ["deploy.rb:2:in `fetch': key not found: \"API_KEY\" (KeyError)"]
      no_match: ["tax.rb:2:in `fetch': key not found: \"NL\" (KeyError)"]

  - id: crashed
    match: '^\S+ (?P<message>\[BUG\] .+)'
    category: crash
    title: Ruby crashed
    examples:
      match: ["lib/image.rb:9: [BUG] Segmentation fault at 0x0000000000000000"]

  - id: warning
    role: noise
    match: '^\S+\.rb:\d+: warning: '
    examples:
      match: ["lib/tax.rb:2: warning: already initialized constant RATES"]

  - id: task-failed
    match: &aborted '^(?:bin/)?(?:rake|rails) aborted!$'
    followed_by: '^(?P<message>[A-Z][\w:]*: .*)'
    within: 1
    generic: true
    title: A Rake task failed
    examples:
      match: ["rake aborted!\nKeyError: key not found: \"NL\""]

  # Without a class, the words are the Rakefile's own, and often only sum up what it printed.
  - id: task-gave-up
    match: *aborted
    followed_by: '^(?P<message>\S.*)'
    within: 1
    weight: hint
    generic: true
    title: A Rake task failed
    examples:
      match: ["rake aborted!\nthe changelog has no entry"]

  - id: no-task
    match: '^(?:Don''t know how to build task |No Rakefile found)'
    category: configuration
    title: Rake has no such task
    examples:
      match: ["Don't know how to build task 'deploy'"]

  - id: command-failed
    role: wrapper
    match: '^(?:Command failed with status \(\d*\)|\S*ruby\S* .*(?:rspec|cucumber).* failed$|bundler: failed to load command)'
    examples:
      match: ["Command failed with status (1)"]

  - id: epilogue
    role: noise
    match: '^(?:Tasks: TOP => |\(See full trace by running task|Coverage report generated for |Stopped processing SimpleCov)'
    examples:
      match: ["Tasks: TOP => test"]

  - id: coverage
    match: '^(?:Line |Branch )?[Cc]overage \([\d.]+%\) is below the expected minimum'
    category: test
    title: Coverage is too low
    examples:
      match: ["Line coverage (81.25%) is below the expected minimum coverage (90.00%)."]

  - id: fact-version
    role: fact
    category: build
    match: '^ruby (?P<version>\d+\.\d+\.\d+)\S* \('
    name: Ruby
    examples:
      match: ["ruby 3.3.5 (2024-09-03 revision ef084cc8f4) [x86_64-linux]"]
