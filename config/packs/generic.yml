# Shapes that many tools share. Any rule that knows the tool outranks these.
rules:
  - id: error-at
    match: '^\s*(?P<file>(?:\w:)?[\w./\\@+-]+\.\w{1,8})[:(](?P<line>\d+)(?:[:,]\d+)?\)?:? +(?:- )?(?i:fatal )?(?i:error)\b:? *\S'
    generic: true
    weight: hint
    category: build
    examples:
      match: ["schema/order.proto:12:3: error: unknown type"]
      no_match: ["schema/order.proto:12:3: warning: unused import"]

  - id: test-timeout
    match: '\bFAIL(?:URE|ED)?\b:? .*\b[Tt]ests? (?:timed out|time-?out(?:$|[,.] ))'
    generic: true
    weight: hint
    category: timeout
    title: A test timed out
    examples:
      match: ["checkout FAILED: test timed out after 600 s"]
      no_match: ["FAILED tests/test_timeout.py::test_timeout"]

  - id: error-count
    role: noise
    generic: true
    match: '^Found \d+ errors?(?:\.$| in )'
    examples:
      match: ["Found 2 errors in 1 file (checked 9 source files)", "Found 1 error."]

  - id: shell-trace
    role: noise
    match: '^\++ (?:[a-z_./]\S*|\w+=\S*)(?: |$)'
    examples:
      match: ["+ echo 'error: no such file'"]
