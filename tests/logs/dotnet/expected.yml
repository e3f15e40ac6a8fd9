compile.log:
  recorded: the .NET SDK
  causes:
    - rule: dotnet/compile-error
      category: build
      message: 'CS0103: The name ''Rat'' does not exist in the current context'
      location: Program.cs:6

format.log:
  recorded: the .NET SDK
  causes:
    - rule: dotnet/unformatted
      category: lint
      message: 'WHITESPACE: Fix whitespace formatting. Replace 1 characters with ''\n''.'
      location: Program.cs:1
      reproduce: dotnet format --verify-no-changes

missing-package.log:
  recorded: the .NET SDK
  causes:
    - rule: dotnet/restore
      category: dependency
      message: 'NU1101: Unable to find package Ledger. No packages exist with this id in'

missing-sdk.log:
  recorded: the .NET SDK
  causes:
    - rule: dotnet/sdk
      category: configuration
      message: A compatible .NET SDK was not found.

unhandled.log:
  recorded: the .NET SDK
  causes:
    - rule: dotnet/inner-exception
      category: runtime
      message: 'System.FormatException: The input string ''n/a'' was not in a correct format.'
      location: Program.cs:3

nunit-console.log:
  recorded: NUnit 2.6 under Mono, `nunit-console`
  causes:
    - rule: dotnet/nunit-report
      category: test
      message: 'System.ArgumentException : no rate for FR'
      location: /app/TaxTests.cs:5
      tests: [Store.TaxTests.French]
    - rule: dotnet/nunit-report
      category: test
      message: 'Expected: 16'
      location: /app/TaxTests.cs:4
      tests: [Store.TaxTests.German]
