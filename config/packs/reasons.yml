# The reasons that tools list under an error. The last two are added to the error's message.
rules:
  # Cargo, and most other programs in Rust.
  - id: heading
    role: reason
    match: '^(?:Caused by:|referenced by workspace at `.*`)$'
    examples:
      match: ["Caused by:"]
      no_match: ["Caused by: java.io.IOException: closed"]

  - id: numbered
    role: reason
    match: '^ {4}\d: (?P<message>\S.*)'
    examples:
      match: ["    1: No such file or directory (os error 2)"]

  - id: labelled
    role: reason
    match: '^ +(?:cause:|Caused by:|[├╰]─▶) (?P<message>\S.*)'
    examples:
      match: ["  cause: HTTP status server error (503 Service Unavailable)", "  ╰─▶ Connection reset by peer"]

  - id: setuptools
    role: reason
    match: '^\s*configuration error: (?P<message>\S.*)'
    examples:
      match: ["      configuration error: `project.authors[0]` must be object"]

  # Maven puts its own label before javac's lines.
  - id: javac
    role: reason
    match: '^(?:\[ERROR\])? +(?:symbol|reason): +(?P<message>\S.*)'
    examples:
      match: ["  symbol:   method rate()", "[ERROR]   symbol:   class Ledger"]
