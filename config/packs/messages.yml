# How tools lay out what follows an error's first line. Each rule is a `term`, and the first of a name that fits counts.
rules:
  # A line that shows what a test expected (`old`) or got (`new`). Only the rule that fits first in a report is used.
  # A `legend` shows that a diff follows, which may then have only one side. Without one, `- ` also starts a list's item.
  - id: diff
    role: term
    name: difference
    match: '(?P<legend>^\s*[-+] ?(?i:expected|received|actual|snapshot|old snapshot|new results)(?: +[-+] \w+)?$|^E?\s*\+\+\+(?: |$)|\(-\w+,? \+\w+\)|\[\+ received\])|^(?:E|[\s\d]*│)?\s*(?P<text>-(?P<old>.*)|\+(?P<new>.*))'
    unless: ['^E?\s*(?:--$|---(?:$|[ -])|- - |\+  +(?:where|and) )']
    examples:
      match: ['-   "* ann",', "E         + # ann", "    1       │-* ann", "    - Snapshot  - 1"]
      no_match: ["--- FAIL: TestRate (0.00s)", "E        +  where 4 = total()"]

  - id: got-and-want
    role: term
    name: difference
    match: '(?P<text>(?:\bgot:?| =) (?P<new>.{1,500}?)[,;]? want:? (?P<old>.+))'
    examples:
      match: ['    tax_test.go:9: got "# ann", want "* ann"']

  # A `heading` stands for the lines below it, up to the next. One that names no side only ends them.
  - id: heading
    role: term
    name: difference
    match: '(?i)^\s*(?:\S+\.go:\d+: .*?)?\b(?P<heading>(?P<old>want(?:ed)?|expected|golden)|(?P<new>got|actual|received)):$|^(?:\S+\.py:\d+: |\*{20})'
    examples:
      match: ["        want:", "    tax_test.go:9: got:"]

  - id: labelled
    role: term
    name: difference
    match: '(?i)^(?:E |\s*# )?\s*(?P<text>(?:expected|want|snapshot|left) *: +(?P<old>.+)|(?:actual|received|(?:but )?(?:got|was)|right) *: +(?P<new>.+))'
    examples:
      match: ['    Snapshot: "* ann"', " but got: 19"]
      no_match: ["    Snapshot name: `renders a price 1`"]

  # A message that cannot end here, so that the lines below go on with it even if they are not indented.
  - id: unfinished
    role: term
    name: unfinished
    match: '(?:[:,]|^Expected|\bbut (?:was|got))$'
    examples:
      match: ["printed:", "Expected", "<16> expected but was"]

  # What a tool puts before each line of one message.
  - id: margin
    role: term
    name: margin
    match: '^E(?: {3}|$)'
    examples:
      match: ["E       ValueError: no rate"]

  # A line that marks a part of the source line above it.
  - id: caret
    role: term
    name: caret
    match: '^[\s~]*\^[\s\^~]*$'
    examples:
      match: ["        ^~~~~"]

  # Where a message has ended: quoted source, a stack, a place, a diff, a rule across the page, or a runner's own line.
  - id: after-message
    role: term
    name: after-message
    match: '^\W{0,3}\s*\d*\s*[|│](?: |$)|\w\.\w+:\d|^node:[\w/]+:\d|^https?://\S+$|^\S+\.\w+ \(\d+:\d+\)$|^[^\w"{}()\[\]]+$|^\s*(?:[-+?@>❯╭┌]|={3}|#\d+ |:\w+\.\w+\(|at .*\)|from \S+:\d|error: |To execute this test|##\[|\[command\]|(?i:stack ?(?:back)?trace|traceback|call ?stack)|Use -v |Full diff:|Test: )'
    examples:
      match: ["    3 | let a = 1", "    at total (src/tax.js:3:9)", "  --> src/lib.rs:1:24", "--- FAIL: TestRate"]
      no_match: ["        at least one rate is needed"]

  # The first thing that the Actions runner prints once a step has ended.
  - id: after-step
    role: term
    name: after-step
    match: '^(?:##\[group\]Run |Post job cleanup|Cleaning up orphan|Evaluate and set |Print service container logs|Stop and remove container|A job completed hook)'
    examples:
      match: ["Post job cleanup.", "##[group]Run actions/upload-artifact@v4"]

  # A place that a line names, for an error that has none of its own.
  - id: file-and-line
    role: term
    name: place
    match: '(?:^|[\s''"`(\[=])(?P<file>[\w@./-]{0,200}\w\.[a-zA-Z]\w{0,7})[''"`]?(?::|\(|[,:]? (?:at |on )?line )(?P<line>[1-9]\d{0,5})(?:$|[^\w.]|\.$)'
    unless: ['(?i)\bwarn|docstring of|^\s*at ', '(?:^|[\s"''(=])[\w.-]+\.(?:com|org|net|io|dev|local|internal|svc|test|example):\d']
    examples:
      match: ["po/nl.po:7: format specifications differ", "miss  function  src/score.ts:5:17"]
      no_match: ["dial tcp db.example.com:5432: connection refused", "waiting for 10.0.0.7:5432"]

  # A parser gives the line, and its caller puts the file in front.
  - id: file-then-line
    role: term
    name: place
    match: '(?:^| )(?P<file>[\w@./-]{0,200}\w\.(?:toml|json|ya?ml|xml|ini|cfg)): .*\bline (?P<line>[1-9]\d{0,5}),? col'
    unless: ['(?i)\bwarn']
    examples:
      match: ["ERROR: pyproject.toml: Invalid value (at line 2, column 14)"]

  # A line in a docstring is not the file's.
  - id: docstring
    role: term
    name: place
    match: '^(?P<file>[^\s:]+\.py):docstring of '
    examples:
      match: ["shop/tax.py:docstring of shop.tax.rate:3: ERROR: Unexpected indentation."]

  - id: file
    role: term
    name: place
    match: '^(?:diff --git a/\S+ b/|Fixing |reformatted )?(?P<file>(?:[\w@.-]+/)*[\w@.-]*\w\.[a-z]{1,6})$'
    examples:
      match: ["diff --git a/shop/tax.py b/shop/tax.py", "old.js"]

  # The name of a test in a doc comment, with where it starts. Its panics count lines in a file that the tool generates.
  - id: doc-test
    role: term
    name: doc-test
    match: '^(?P<file>\S+\.(?:rs|md)) - .*\(line (?P<line>\d+)\)'
    examples:
      match: ["src/lib.rs - rate (line 20)"]

  # A test that passed, where no rule needs its name.
  - id: passed
    role: term
    name: passed
    match: '^\s*(?:[✓✔√] |PASS\b|ok  \t|ok \d+ |\[ +OK \])|(?: \.\.\. ?ok|\.{3} ?Passed(?: +[\d.]+ sec)?| PASSED)$'
    examples:
      match: ["  ✓ rounds half up (2 ms)", "ok  \texample.org/shop/cart\t0.004s", "black........Passed"]
