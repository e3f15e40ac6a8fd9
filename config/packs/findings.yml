# Lines with no alarming word that a check may still fail on. A job is not excused if it prints one that its base does not.
rules:
  - id: changed-file
    role: finding
    match: '^(?:(?:[ MAR][MD]|\?\?) \S+$|\s+(?:modified|deleted): )'
    examples:
      match: [" M docs/api.md", "?? schema.json", "\tmodified:   a.txt"]
      no_match: ["nothing to commit, working tree clean"]

  - id: warnings-fail
    role: strict
    match: '--(?:strict|max-warnings|(?:fatal|deny|(?:fail|error)-on)-warn\w*)(?:$|[^\w-])'
    examples:
      match: ["yamllint --strict .", "eslint --max-warnings=0 src"]
      no_match: ["pytest --strict-markers"]
