classic.log:
  recorded: PowerShell
  causes:
    - rule: powershell/classic-error
      category: runtime
      message: 'Get-Content : Cannot find path ''/home/runner/work/store/app/notes.txt'' because'
      location: a.ps1:3

cmdlet.log:
  recorded: PowerShell
  causes:
    - rule: powershell/error
      category: runtime
      message: Cannot find path '/home/runner/work/store/app/notes.txt' because it does
      location: a.ps1:2

syntax.log:
  recorded: PowerShell
  causes:
    - rule: powershell/error
      category: runtime
      message: Missing closing '}' in statement block or type definition.
      location: a.ps1:1

throw.log:
  recorded: PowerShell
  causes:
    - rule: powershell/error
      category: runtime
      message: the version is not tagged
      location: a.ps1:1

unknown-command.log:
  recorded: PowerShell
  causes:
    - rule: powershell/unknown-command
      category: configuration
      message: The term 'Publish-Store' is not recognized as a name of a cmdlet,
      location: a.ps1:2
