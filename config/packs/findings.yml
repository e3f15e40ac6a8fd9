# Lines with no alarming word that a check may still fail on. A job is not excused if it prints one that its base does not.
rules:
  - id: changed-file
    role: finding
    match: '^(?:(?:[ MAR][MD]|\?\?) \S+$|\s+(?:modified|deleted): )'
    examples:
      match: [" M docs/api.md", "?? schema.json", "\tmodified:   a.txt"]
      no_match: ["nothing to commit, working tree clean"]

  # pytest, unittest, RSpec, Minitest, PHPUnit and cargo. A test's own output may follow the row.
  - id: progress
    role: finding
    match: '^(?:\S+\.py )?(?P<row>[.sSxX*RIW]*(?P<failure>[FE])[.sSxX*RIWFE]*)(?: +\[ *\d+%\]| +\d+ ?/ ?\d+.*)?$|^(?:\S+\.py \.*|\.+)(?P<row>(?P<failure>[FE])[.FE]*)'
    examples:
      match: ["tests/test_tax.py .F.        [ 40%]", "..F.E", ".FF.    4 / 9 ( 44%)", "..Fwaiting"]
      no_match: ["tests/test_tax.py ..s", "FAILED"]

  # Mocha, Vitest and node:test.
  - id: dots
    role: finding
    match: '^(?:  (?P<row>[.․,]*(?P<failure>!)[.․,!]*)|(?P<row>[·-]*(?P<failure>x)[·x-]*$|\.*(?P<failure>X)[.X]*$))'
    examples:
      match: ["  ..!.", "··x·", "..X"]
      no_match: ["  ...."]

  - id: warnings-fail
    role: strict
    match: '--(?:strict|max-warnings|(?:fatal|deny|(?:fail|error)-on)-warn\w*)(?:$|[^\w-])'
    examples:
      match: ["yamllint --strict .", "eslint --max-warnings=0 src"]
      no_match: ["pytest --strict-markers"]
