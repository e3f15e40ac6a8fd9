# pytest, with xdist, rerunfailures and pytest-timeout.
rules:
  - id: start
    role: test-start
    match: '^(?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?)(?: |$)'
    reproduce: pytest {test}
    examples:
      match: ["tests/test_tax.py::test_rate[NL 21] ", "tests/test_db.py::TestPool::test_size connecting"]

  - id: passed
    role: test-pass
    match: '^(?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?) (?:.* )?(?:PASSED|XPASS)\b'
    examples:
      match: ["tests/test_tax.py::test_rate PASSED                [ 50%]"]

  - id: passed-then-name
    role: test-pass
    match: '^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?PASSED(?: \[[\d.]+s\])?(?: +\[ *\d+%\]$| (?P<test>\S+::.+)$|$)'
    examples:
      match: ["[gw1] [ 50%] PASSED tests/test_tax.py::test_rate", "PASSED [15.5011s] [100%]", PASSED]

  - id: passed-after-output
    role: test-pass
    match: 'PASSED(?: \[[\d.]+s\])? +\[ *\d+%\]$'
    examples:
      match: ["closing the pool PASSED [ 12%]"]

  - id: file-passed
    role: test-pass
    match: '^[\w./\\-]+\.py [.sxX]+(?: +\[ *\d+%\])?$'
    examples:
      match: ["tests/test_tax.py ..s.                             [ 50%]"]
      no_match: ["tests/test_tax.py ..F.                             [ 50%]"]

  - id: skipped
    role: test-skip
    match: '^(?:(?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?) (?:.* )?|\[gw\d+\] \[ *\d+%\] )?(?:SKIPPED|XFAIL)\b'
    examples:
      match: ["tests/test_gpu.py::test_copy SKIPPED (needs a GPU) [ 75%]", "XFAIL tests/test_a.py::test_b - known"]

  - id: failed
    role: test-fail
    match: '^(?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?) (?:.* )?(?:FAILED|ERROR)(?: \[[\d.]+s\])?(?: +\[ *\d+%\])?$'
    reproduce: pytest {test}
    examples:
      match: ["tests/test_tax.py::test_rate FAILED                [100%]"]

  - id: failed-after-output
    role: test-fail
    match: '^FAILED(?: \[[\d.]+s\])? +\[ *\d+%\]$'
    examples:
      match: ["FAILED [21.0312s] [100%]"]

  - id: summary
    role: test-fail
    match: '^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?(?:FAILED|ERROR|SUBFAIL.*?)(?: \[[\d.]+s\])? (?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?)(?: - (?P<message>.*))?$'
    reproduce: pytest {test}
    examples:
      match: ["FAILED tests/test_tax.py::test_rate - KeyError: 'NL'", "[gw0] [ 50%] FAILED tests/test_tax.py::test_rate", "SUBFAILED(a=1, b=2) tests/test_tax.py::test_rate - assert 2 == 1"]
      no_match: ["ERROR tests/test_tax.py"]

  - id: rerun
    role: test-retry
    match: '^(?P<test>[\w./\\-]+\.\w+::[^\s\[]+(?:\[.*?\])?) (?:.* )?RERUN\b|^(?:\(''RERUN'', \{.*\}\)|RERUN)(?: \[[\d.]+s\])?(?: +\[ *\d+%\])?$'
    examples:
      match: ["tests/test_net.py::test_retry RERUN                [ 50%]"]

  - id: rerun-then-name
    role: test-retry
    match: '^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?RERUN(?: \[[\d.]+s\])? (?P<test>\S+::.+)$'
    examples:
      match: ["RERUN tests/test_net.py::test_retry"]

  - id: report
    role: test-report
    match: '^_+ (?:ERROR at (?:setup|teardown) of |\[doctest\] )?(?:(?P<test>[\w.]+) [\[(].*|(?P<test>[^\s_].*?|_\w.*?)) _+$'
    unless: ['^_+ (?:ERROR collecting |summary |coverage: )', '^[\W_]*$', '^_+ \S+\.py _+$', '^_+ \S+: (?:commands|OK|FAIL)']
    # Any line but "contains 2 failed subtests", since those subtests have reports of their own.
    followed_by: '^(?:$|[^c]|\w+(?:$|[^\w ]| \D))'
    within: 1
    examples:
      match: ["____ TestTax.test_rate[NL] ____\n\ncountry = 'NL'", "____ ERROR at setup of test_order ____\ncart = 1"]
      no_match: ["____ test_rate ____\ncontains 2 failed subtests", "____ ERROR collecting tests/test_tax.py ____\n    x", "_ _ _ _ _ _ _ _ _ _\n    x", "___ __ ___\n    x"]

  # Under xdist the other tests still run, and a file that did not load must not pass for their chatter.
  - id: collection-report
    role: test-report
    match: '^_+ ERROR collecting (?P<test>\S+\.py) '
    followed_by: '^=+ FAILURES =+$'
    within: 1000
    reproduce: pytest {test}
    examples:
      match: ["____ ERROR collecting tests/test_tax.py ____\n======= FAILURES ======="]

  - id: section
    role: boundary
    match: '^(?:=+ (?:FAILURES|ERRORS|short test summary info|warnings summary|test session starts|slowest .*durations|tests coverage|(?P<retries>RERUNS|rerun test summary info)) =+|_+ (?:ERROR collecting .*|summary) _+|-+ (?:coverage: |generated xml file).*-)$'
    examples:
      match: ["=========== short test summary info ===========", "____ ERROR collecting tests/test_tax.py ____"]

  # `--last-failed` runs again what failed above it, so those reports are of attempts.
  - id: first-run
    role: boundary
    match: '^=+ (?P<retries>FAILURES) =+$'
    followed_by: &rerun '^run-last-failure: rerun previous'
    within: 1000
    examples:
      match: ["======= FAILURES =======\nrun-last-failure: rerun previous 2 failures"]

  - id: first-summary
    role: noise
    match: '^=+ short test summary info =+$'
    followed_by: *rerun
    within: 100
    until: '^=+ .* =+$'
    examples:
      match: ["======= short test summary info =======\nrun-last-failure: rerun previous 2 failures"]

  - id: harmless-section
    role: noise
    match: '^=+ (?:PASSES|XFAILURES|XPASSES|warnings summary.*) =+$'
    until: '^=+ .* =+$|^-+ (?:coverage|generated)|^\d+ (?:passed|failed)'
    examples:
      match: ["================= warnings summary ================="]

  # The test's source may quote any error's words.
  - id: source
    role: noise
    match: '^    (?:async )?def \w+\('
    preceded_by: '^(?:_+ .* _+|\w+ = .*)$'
    within: 10
    until: '^[^\s>]'
    examples:
      match: ["____ test_full_disk ____\n\n    def test_full_disk():"]

  - id: exception
    match: '^E   +(?P<message>(?:[\w.<>]*\.)?(?:[A-Z]\w*(?:Error|Exception|Exit|Warning|Failure)\b(?::.*)?|[A-Z]\w+: .*|\w*error: .*)|[a-z_][\w.]*\.[A-Z]\w+|Stop(?:Async)?Iteration)$'
    until: &end-of-error '^(?:-+ Captured |_ _ _|During handling|The above exception|=====|/\S+\.py:\d+: \S+ )'
    unless: ['^E +(?:AssertionError|Traceback|SystemExit)']
    before: 30
    generic: true
    title: Unhandled exception
    examples:
      match: ["E       KeyError: 'NL'", "E   shop.errors.OutOfStock: no apples"]

  - id: assertion
    match: '^E   +(?P<message>assert .*|AssertionError\b.*|Failed: .*)'
    until: *end-of-error
    generic: true
    category: test
    title: Assertion failed
    headlines:
      - '`{test}` expected `{expected}` but got `{actual}`'
      - 'Expected `{expected}` but got `{actual}`'
      - '`{test}` failed comparing `{left}` with `{right}`'
      - '`{test}` failed: `{gist}`'
      - '`{gist}` in `{file}`'
      - '`{test}` failed'
    examples:
      match: ["E       assert 20 == 21", "E       Failed: DID NOT RAISE <class 'ValueError'>"]

  # A hint, since the program has usually said why in its captured output.
  - id: exited
    match: '^E   +(?P<message>SystemExit\b.*)'
    weight: hint
    before: 30
    title: The code under test exited
    examples:
      match: ["E       SystemExit: 2"]

  - id: collection
    match: '^E   (?P<message>[\w.]+(?:Error|Exception)\b.*)'
    preceded_by: '^_+ ERROR collecting (?P<test_file>\S+\.py) '
    within: 60
    before: 30
    generic: true
    category: test
    title: A test file failed to load
    reproduce: pytest {test_file}
    examples:
      match: ["____ ERROR collecting tests/test_tax.py ____\nE   NameError: name 'Rate' is not defined"]

  - id: one-line
    match: '^(?P<file>/\S+\.py):(?P<line>\d+): (?P<message>assert .*|[\w.]+(?:Error|Exception): .*)'
    generic: true
    examples:
      match: ["/app/shop/tax.py:4: KeyError: 'NL'"]

  - id: frame
    role: frame
    match: '^(?P<file>[^\s:]+\.py|\w:[^\s:]+\.py):(?P<line>\d+):(?: in (?P<function>\S+)| [\w.]+)?$'
    examples:
      match: ["shop/tax.py:4: KeyError", "tests/test_tax.py:9: in test_rate", "tests/test_tax.py:9:"]

  - id: missing-fixture
    match: '^E\s+(?P<message>fixture ''(?P<fixture>[^'']+)'' not found)'
    category: test
    title: There is no fixture named `{fixture}`
    advice: Define it in a `conftest.py`, or install the plugin that provides it.
    examples:
      match: ["E       fixture 'db' not found"]

  - id: timeout
    match: '^(?:E\s+)?(?P<message>Failed: Timeout \(?>[\d.]+s.*)'
    category: timeout
    title: A test timed out
    examples:
      match: ["E       Failed: Timeout >2.0s", "E   Failed: Timeout (>2.0s) from pytest-timeout."]

  - id: timeout-dump
    match: '^~+ Stack of MainThread '
    followed_by: '^(?P<message>\+{3,} Timeout \+{3,})$'
    within: 400
    category: timeout
    title: A test timed out
    examples:
      match: ["~~~~~~~ Stack of MainThread (1402) ~~~~~~~\n  File \"slow.py\", line 5\n+++++++ Timeout +++++++"]

  - id: crashed-test
    role: test-fail
    match: '^(?P<message>worker ''?gw\d+''? crashed while running ''(?P<test>.+)'')$'
    reproduce: pytest {test}
    examples:
      match: ["worker 'gw0' crashed while running 'tests/test_image.py::test_decode'"]

  - id: worker-crashed
    role: symptom
    match: '(?P<message>worker ''?gw\d+''? crashed while running.*)|\[gw\d+\] node down: |^replacing crashed worker'
    category: crash
    title: A test crashed its worker
    examples:
      match: ["worker 'gw0' crashed while running 'tests/test_image.py::test_decode'"]

  - id: doctest
    match: '^(?P<message>Expected(?: nothing|:))$'
    followed_by: '^Got(?: nothing|:)$'
    within: 30
    before: 3
    category: test
    title: A doctest's output differs
    examples:
      match: ["Expected:\n    21\nGot:\n    20"]

  - id: same-name
    match: '^(?P<message>imported module ''[^'']+'' has this __file__ attribute:)$'
    preceded_by: '^_+ ERROR collecting (?P<file>\S+\.py) '
    category: test
    title: Two test files have the same name
    advice: Rename one, or add an `__init__.py` beside each.
    examples:
      match: ["___ ERROR collecting b/test_x.py ___\nimport file mismatch:\nimported module 'test_x' has this __file__ attribute:"]

  - id: unknown-marker
    match: '^(?P<message>''(?P<marker>\w+)'' not found in `markers`.*)'
    preceded_by: '^_+ ERROR collecting (?P<file>\S+\.py) '
    category: test
    title: The marker `{marker}` is not registered
    reproduce: pytest --strict-markers {file}
    examples:
      match: ["___ ERROR collecting test_x.py ___\n'slwo' not found in `markers` configuration option"]

  - id: usage
    match: '^(?:ERROR: (?:file or directory not found|not found|Unknown config option|usage: pytest)|ERROR: \S+\.(?:toml|ini|cfg):|(?:py\.?test|__main__\.py): error: |''\w+'' not found in `markers`)'
    unless: ['^ERROR: usage:']
    category: configuration
    title: pytest cannot run as it was called
    examples:
      match: ["pytest: error: unrecognized arguments: --cov=shop", "ERROR: file or directory not found: test/", "'slow' not found in `markers` configuration option"]

  - id: stopped
    match: '^!+ _pytest\.outcomes\.Exit: (?P<message>.*?) !+$'
    weight: hint
    category: test
    title: '`pytest.exit` stopped the run'
    examples:
      match: ["!!!!!!!! _pytest.outcomes.Exit: the database is not running !!!!!!!!"]

  - id: internal-error
    match: '^INTERNALERROR> (?P<message>[\w.]+(?:Error|Exception)\b.*)'
    before: 10
    generic: true
    category: crash
    title: pytest itself failed
    examples:
      match: ["INTERNALERROR> AttributeError: 'Config' object has no attribute 'cache'"]

  - id: no-tests
    match: '^=* ?(?:no tests ran|\d+ deselected(?:, \d+ warnings?)?) in [\d.]+ ?s'
    weight: hint
    category: configuration
    title: pytest found no tests
    examples:
      match: ["=========== no tests ran in 0.01s ===========", "===== 4 deselected in 0.04s ====="]

  - id: totals
    role: wrapper
    match: '^(?:=+ )?(?:\d+ \w+, )*\d+ (?:failed|errors?)\b.* in [\d.]+ ?s|^!+ (?:Interrupted|stopping after|xdist\.|KeyboardInterrupt).* !+$|^ERROR \S+\.py(?: - .*)?$|^ImportError while (?:importing|loading)'
    examples:
      match: ["=========== 2 failed, 40 passed in 1.02s ===========", "!!!! Interrupted: 1 error during collection !!!!"]

  - id: all-passed
    role: success
    match: '^(?:=+ )?\d+ passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed))* in [\d.]+ ?s'
    examples:
      match: ["=========== 40 passed, 1 skipped in 1.02s ==========="]
      no_match: ["=========== 40 passed, 1 error in 1.02s ==========="]

  # A quiet installer names no version.
  - id: fact-version
    role: fact
    category: dependency
    match: '^platform \w+ -- Python \S+, (?P<packages>pytest-\S+ pluggy-\S+)'
    examples:
      match: ["platform linux -- Python 3.11.7, pytest-8.3.5, pluggy-1.5.0"]
