# MSBuild, the C# compiler, NuGet, dotnet format, dotnet test and the runtime.
rules:
  - id: compile-error
    match: '^\s*(?:\d+>)?(?P<file>\w:[^:(]+|[^\s:(]+)\((?P<line>\d+)[,\d]*\): error (?P<message>(?:CS|FS|BC|RZ|XLS|XFC|MC|IL|SYSLIB)\d+: .+?)(?: \[[^\]]+\])?$'
    category: build
    title: Compile error
    examples:
      match: ["/app/Program.cs(6,39): error CS0103: The name 'Rat' does not exist in the current context [/app/Store.csproj]"]

  - id: analyser
    match: '^\s*(?:\d+>)?(?P<file>(?:\w:[^:(]+|[^\s:(]+)\.(?:cs|vb|fs|razor))\((?P<line>\d+)[,\d]*\): error (?P<message>[A-Za-z]+\d+: .+?)(?: \[[^\]]+\])?$'
    generic: true
    category: lint
    title: An analyser found a fault
    examples:
      match: ["/app/Cart.cs(3,5): error CA1822: Member 'Total' can be marked as static [/app/Store.csproj]"]

  - id: unformatted
    match: '^(?P<file>\w:[^:(]+|[^\s:(]+)\((?P<line>\d+),\d+\): error (?P<message>(?:WHITESPACE|IMPORTS|ENDOFLINE|FINALNEWLINE|CHARSET): .+?)(?: \[[^\]]+\])?$'
    category: lint
    title: Files are not formatted
    advice: Run `dotnet format` and commit the result.
    reproduce: dotnet format --verify-no-changes
    examples:
      match: ["/app/Program.cs(6,37): error WHITESPACE: Fix whitespace formatting. Delete 2 characters."]

  - id: restore
    match: ': error (?P<message>NU\d+: .+?)(?: \[[^\]]+\])?$'
    category: dependency
    title: NuGet cannot restore the packages
    examples:
      match: ["/app/Store.csproj : error NU1101: Unable to find package Ledger."]

  - id: missing-package
    match: '^\s*(?:WARNING: )?(?P<message>Unable to find version ''.*'' of package .*)'
    category: dependency
    title: NuGet cannot find a package
    examples:
      match: ["    Unable to find version '9.9' of package 'Ledger'."]

  - id: uncoded-error
    match: '^\s*(?P<file>\S+\.(?:\w+proj|targets|props))(?: ?\((?P<line>\d+),\d+\))? ?: error : (?P<message>.+?)(?: \[[^\]]+\])?$'
    generic: true
    category: build
    title: The build failed
    examples:
      match: ["/app/Store.csproj(90,5): error : This project references packages that are missing. [/app/Store.csproj]"]

  - id: sdk
    match: '^\s*(?:A compatible (?:installed )?\.NET SDK .*was not found|You must install or update \.NET)'
    category: configuration
    title: The right version of .NET is not installed
    examples:
      match: ["      A compatible .NET SDK was not found."]

  - id: project
    match: ': error (?P<message>(?:NETSDK\d+|MSB(?:100\d|1011|3644|4019|4236)): .+?)(?: \[[^\]]+\])?$'
    category: configuration
    title: The .NET SDK cannot build the project
    examples:
      match: ["MSBUILD : error MSB1009: Project file does not exist."]

  - id: command-failed
    role: wrapper
    match: ': error MSB(?:3073|6006|8066|4181): '
    examples:
      match: ['Store.csproj(9,5): error MSB3073: The command "npm ci" exited with code 1.']

  - id: msbuild-error
    match: ': error (?P<message>(?:MSB|CS)\d+: .+?)(?: \[[^\]]+\])?$'
    generic: true
    category: build
    title: The build failed
    examples:
      match: ['Common.targets(5,5): error MSB3030: Could not copy the file "rates.json" because it was not found.']

  - id: exception
    match: '^(?:Unhandled [Ee]xception[.:] )(?P<message>.+)'
    generic: true
    title: Unhandled exception
    examples:
      match: ["Unhandled exception. System.InvalidOperationException: cannot read the rates"]

  - id: mono-exception
    match: '^Unhandled Exception:$'
    followed_by: '^(?P<message>\S.*)'
    within: 1
    generic: true
    examples:
      match: ["Unhandled Exception:\nSystem.IO.FileNotFoundException: no rates"]

  - id: inner-exception
    match: '^\s*(?:--->|----) (?P<message>(?:\w+\.)+\w*Exception\b.*)'
    inner: true
    generic: true
    title: Unhandled exception
    examples:
      match: [" ---> System.FormatException: The input string 'n/a' was not in a correct format."]

  - id: frame
    role: frame
    match: '^\s*at (?P<function>[^(]+)\(.*\) (?:\[0x\w+\] )?in (?P<file>.+):(?:line )?(?P<line>\d+)$'
    unless: [' in /_/src/(?:xunit|libraries|NUnit)']
    examples:
      match: ["   at Program.Rate(String text) in /app/Program.cs:line 3"]

  - id: library-frame
    role: frame
    match: '^\s+at (?:System|Microsoft|Xunit|NUnit|FluentAssertions)\.'
    examples:
      match: ["   at System.Int32.Parse(String s)"]

  - id: report
    role: test-report
    match: '^\s*(?:Failed|X) +(?P<test>(?P<method>[\w.+]+).*?)(?: \[[^\]]*m?s?\])?$'
    followed_by: '^\s*Error Message:$'
    within: 1
    reproduce: dotnet test --filter {method}
    examples:
      match: ["  Failed Store.TaxTests.German [12 ms]\n  Error Message:"]

  - id: test-error
    match: '^\s*Error Message:$'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 2
    generic: true
    examples:
      match: ["  Error Message:\n   Assert.Equal() Failure: Values differ"]

  - id: platform-report
    role: test-report
    match: '^failed (?P<test>\S.*) \((?:\d+m?s? ?)+\)$'
    followed_by: '^  (?P<message>\S.*)'
    within: 1
    examples:
      match: ["failed Store.TaxTests.German (12ms)\n  Assert.Equal() Failure: Values differ"]

  - id: nunit-report
    role: test-report
    match: '^\d+\) (?:Failed|(?:Test |SetUp )?(?:Failure|Error)) : (?P<test>\S.*)'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 2
    examples:
      match: ["1) Failed : Store.TaxTests.German\n  Expected: 16"]

  - id: xunit-report
    role: test-report
    match: '^ +(?P<test>(?:\w+[.+])+\w+(?:\(.*\))?) \[FAIL\]$'
    followed_by: '^ +(?P<message>\S.*)'
    within: 2
    examples:
      match: ["    Store.TaxTests.German [FAIL]\n      Assert.Equal() Failure"]
      no_match: ["    test_net ...      [FAIL]\n    test_tax ...      [OK]"]

  - id: xunit-frame
    role: frame
    match: '^ +(?P<file>\S+\.[cf]s)\((?P<line>\d+),\d+\): at '
    examples:
      match: ["        /app/TaxTests.cs(7,0): at Store.TaxTests.German()"]

  - id: passed
    role: test-pass
    match: '^  Passed (?P<test>\w+\.\S.*) \[[^\]]+\]$'
    examples:
      match: ["  Passed Store.TaxTests.Dutch [3 ms]"]

  - id: host-crashed
    match: '^The active test run was aborted\. Reason: (?P<message>.+)'
    category: crash
    title: The test host crashed
    examples:
      match: ["The active test run was aborted. Reason: Test host process crashed : Stack overflow."]

  - id: end-of-tests
    role: boundary
    match: '^(?:Failed! +- Failed: |Test Run Failed\.|Total tests: \d|Test run summary: |Test Run Summary$| +Finished: +\S+$)'
    examples:
      match: ["Failed!  - Failed:     1, Passed:     3, Skipped:     0, Total:     4"]

  - id: totals
    role: wrapper
    match: '^\s*(?:Build FAILED\.|[1-9]\d* Error\(s\)|Failed to restore |Failed! +- Failed: |Test Run Failed\.|The build failed\. Fix)'
    examples:
      match: ["Build FAILED.", "    1 Error(s)"]

  - id: epilogue
    role: noise
    match: '^(?:Time Elapsed \d|\s+\d+ Warning\(s\)$|\[xUnit\.net [\d:.]+\] )'
    examples:
      match: ["Time Elapsed 00:00:09.71"]

  - id: succeeded
    role: success
    match: '^(?:Build succeeded\.|Passed! +- Failed: +0|Test Run Successful\.)'
    examples:
      match: ["Build succeeded."]
