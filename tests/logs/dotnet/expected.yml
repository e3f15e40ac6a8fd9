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
