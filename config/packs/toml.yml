# The TOML parser that Ruff, uv, maturin and other tools written in Rust share.
rules:
  - id: invalid
    match: '^\s*(?:(?:[Cc]ause|Caused by|[Ee]rror): |[╰├]─▶ )?TOML parse error at line (?P<line>\d+), column \d+'
    preceded_by: '(?:Failed|failed|Unable) to (?:parse|load|read)[^`/]*?[ `](?P<file>[^\s`]+\.toml)\b|\.toml at (?P<file>\S+) is invalid'
    followed_by: '^\s*(?P<message>[A-Za-z][^|]*)$'
    within: 6
    category: configuration
    title: A settings file is invalid
    examples:
      match: ["error: Failed to parse: `pyproject.toml`\n  cause: TOML parse error at line 3, column 9\n  |\n3 | version=1.0\n  |\ninvalid type: floating point"]

  - id: heading
    role: wrapper
    match: '^\s*(?:Cause|error): Failed to parse:? \S+\.toml`?$'
    followed_by: 'TOML parse error at line'
    within: 1
    examples:
      match: ["  Cause: Failed to parse /app/ruff.toml\n  Cause: TOML parse error at line 4, column 1"]
