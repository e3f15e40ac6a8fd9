# PowerShell's two views of an error, and Pester.
rules:
  - id: error
    match: '^[\w.-]+: (?P<file>\S.*\.psm?1):(?P<line>\d+)(?::\d+)?$'
    followed_by: '^\s+\| (?P<message>[^\s~].*)'
    within: 6
    generic: true
    title: A PowerShell command failed
    examples:
      match: ["Exception: /app/a.ps1:1\nLine |\n   1 |  throw 'no tag'\n     |  ~~~~~~~~~~~~~~\n     | no tag"]

  - id: classic-error
    match: '^At (?:(?P<file>.+):|line:)(?P<line>\d+) char:\d+$'
    preceded_by: '^(?P<message>[\w.\\/-]+ : .*|Exception calling .*|[A-Z].*)'
    followed_by: '^\s*\+ (?:CategoryInfo|FullyQualifiedErrorId)'
    generic: true
    title: A PowerShell command failed
    examples:
      match: ["Get-Content : Cannot find path 'a'.\nAt /app/a.ps1:3 char:1\n+ CategoryInfo          : ObjectNotFound"]

  - id: unknown-command
    match: 'The term ''(?P<program>[^'']+)'' is not recognized as '
    weight: hint
    category: configuration
    title: PowerShell cannot find `{program}`
    examples:
      match: ["The term 'Publish-Store' is not recognized as a name of a cmdlet"]

  - id: error-record
    role: noise
    match: '^\s*\+ (?:CategoryInfo|FullyQualifiedErrorId) +:'
    examples:
      match: ["+ FullyQualifiedErrorId : PathNotFound"]

  - id: report
    role: test-report
    match: '^[=\s]*\[-\] (?P<test>.+?) [\d.]+m?s(?: \([\d.]+m?s\|[\d.]+m?s\))?$'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 2
    examples:
      match: ["  [-] knows the German rate 12ms (10ms|2ms)\n   Expected 16, but got 19."]

  - id: passed
    role: boundary
    match: '^[=\s]*\[\+\] .+ [\d.]+m?s(?: \([\d.]+m?s\|[\d.]+m?s\))?$'
    examples:
      match: ["  [+] knows the Dutch rate 3ms (2ms|1ms)"]

  - id: frame
    role: frame
    match: '^\s*at .*[,:] ?(?P<file>(?:\w:)?[^\s:,]+\.psm?1):(?: line )?(?P<line>\d+)$'
    examples:
      match: ["   at <ScriptBlock>, /app/Tax.Tests.ps1:7"]

  - id: end-of-tests
    role: boundary
    match: '^Tests completed in [\d.]+m?s'
    examples:
      match: ["Tests completed in 412ms"]

  - id: totals
    role: wrapper
    match: '^Tests Passed: \d+, Failed: [1-9]'
    examples:
      match: ["Tests Passed: 3, Failed: 1, Skipped: 0"]
