# Shell steps in which several errors compete. `pins` says which part of the ranking gets the log wrong when removed.

after-lint.log:
  recorded: ruff, Python
  pins: a lint error starts no cluster with the error after it
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

bland.log:
  recorded: cmp
  pins: any line beats the CI's bare exit code
  causes:
    - rule: unknown/best-guess
      message: Comparing words.txt with its sorted copy

caught.log:
  recorded: Python, tar, objcopy
  pins: a trace was caught if ordinary lines and a new error follow, and is still shown
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'
      shows:
        - 'KeyError: ''currency'''

crash-after-failure.log:
  recorded: pytest, Python
  pins: a crash after the last test is a cause of its own
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21
    - rule: python/fatal-in-thread
      message: 'Fatal Python error: Segmentation fault'

crash-under-assertion.log:
  recorded: pytest, AddressSanitizer
  pins: a crash in a test's report beats its assertion
  causes:
    - rule: sanitizer/memory
      message: 'AddressSanitizer: heap-buffer-overflow'

cut-summary.log:
  recorded: pytest
  pins: a summary that is cut short finds its whole error by _SUMMARY_LENGTH characters
  causes:
    - rule: pytest/one-line
      message: 'LookupError: the table of rates has no row for the country NL, nor for its region, nor a default for the EU'

distant-errors.log:
  recorded: Python, tar
  pins: errors further apart than CLUSTER_GAP are two events
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

distant-from-test.log:
  recorded: Python, tar, pytest
  pins: a distant error does not explain a test that is only named
  causes:
    - rule: unknown/failed-test
      message: test_tax.py::test_rate failed

distant-hint.log:
  recorded: bash, tar
  pins: a marked error that is also the likeliest guess keeps its rule
  causes:
    - rule: shell/not-found
      message: 'shopctl: command not found'

distant-ranks.log:
  recorded: Python and tar, with the ranks put in by sed
  pins: ranks' errors are one event at any distance
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''
      occurrences: 1
    - rule: python/exception
      message: 'FileNotFoundError: [Errno 2] No such file or directory: ''totals.json'''

divided-by-tests.log:
  recorded: CMake, make, pytest, Python
  pins: passing tests divide the errors around them
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

failed-download.log:
  recorded: curl, bash
  pins: a command that is missing right after a failed download follows from it
  causes:
    - rule: network/server-error
      message: 'curl: (22) The requested URL returned error: 503'
      shows:
        - 'shopctl: command not found'

far-traces.log:
  recorded: Python, tar
  pins: of traces beyond _FAR the first leads, and a distant firm error is not _SURE
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''
      shows:
        - site/page99.html

hint-then-banner.log:
  recorded: bash
  pins: no guess is worth as much as a hint
  causes:
    - rule: shell/not-found
      message: 'shopctl: command not found'

keep-going.log:
  recorded: GCC, tar
  pins: a compiler's errors make one entry at any distance
  causes:
    - rule: cc/error
      message: ‘total’ undeclared (first use in this function)
      shows:
        - ‘rate’ undeclared

lint-then-tests.log:
  recorded: GNU make, ruff, pytest
  pins: a linter that make says has failed was not tolerated
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21
    - rule: flake8/violation
      message: I001 [*] Import block is un-sorted or un-formatted

lost-worker.log:
  recorded: pytest-xdist
  pins: a test that killed its worker gets the crash
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21
    - rule: python/fatal-in-thread
      message: 'Fatal Python error: Segmentation fault'

near-traces.log:
  recorded: Python, tar
  pins: of traces within _FAR the last leads
  causes:
    - rule: python/exception
      message: 'json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 2 column 1 (char 2)'

nothing-above.log:
  recorded: chown, Node.js
  pins: further up, a closing line gives way only to a line that calls itself an error
  causes:
    - rule: node/exception
      message: 'Error: Validation failed. See above for details.'

outlived-by-tests.log:
  recorded: Python, pytest, sed
  pins: an error before passing tests is unsure
  causes:
    - rule: shell/misused
      message: 'sed: -e expression #1, char 0: unmatched `{'''

reason-above.log:
  recorded: objcopy, Node.js
  pins: a summary gives way to the error above it
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'
      shows:
        - See above

rivals.log:
  recorded: date, tar, sed, chown, objcopy
  pins: an unsure cause shows the likeliest guesses and the step's last lines
  causes:
    - rule: shell/misused
      message: 'sed: -e expression #1, char 0: unmatched `{'''
      shows:
        - invalid date
        - 20480 site.tar

rivals-of-hint.log:
  recorded: bash, tar, sort
  pins: a distant hint loses to a guess at the end
  causes:
    - rule: unknown/best-guess
      message: 'sort: words.txt:2: disorder: a'

run-twice.log:
  recorded: pytest
  pins: a test that failed and then passed with no retry still explains the step
  causes:
    - rule: unknown/failed-test
      message: test_zone.py::test_zone failed

silent-recipe.log:
  recorded: GNU make, cmp
  pins: a tool's wrapper beats a line that shows no sign of an error
  causes:
    - rule: make/recipe-failed
      message: 'make: *** [Makefile:2: check] Error 1'

sure.log:
  recorded: chown, tar, Python
  pins: a firm error at the end is _SURE, and shows no guesses
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

symptoms.log:
  recorded: gzip, rm
  pins: the first of a run of symptoms leads
  causes:
    - rule: shell/bad-archive
      message: 'gzip: stdin: not in gzip format'

uncaught-complaint.log:
  recorded: Python, tar, chown
  pins: only a line that calls itself an error shows that a trace was caught
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

uncaught-details.log:
  recorded: Node.js, objcopy
  pins: an error's indented details do not show that the program went on
  causes:
    - rule: node/exception
      message: 'RangeError: no rate for NL'

uncaught-one-line.log:
  recorded: Python, wc, objcopy
  pins: one ordinary line does not show that the program went on
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

uncaught-rank.log:
  recorded: Python, tar and objcopy, with the rank put in by sed
  pins: the launcher goes on after a rank's error, which was not caught
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

uncaught-summary.log:
  recorded: Python, tar
  pins: a summary is no new error
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

waited-out.log:
  recorded: curl, tar, chown
  pins: a network fault was waited out if ordinary lines and any complaint follow
  causes:
    - rule: unknown/best-guess
      message: 'chown: invalid user: ‘shopkeeper’'

colon.log:
  recorded: Python
  pins: a message does not end at a colon
  causes:
    - rule: unknown/best-guess
      message: 'these faults: de.yml: EURO is no currency code'

many-symptoms.log:
  recorded: Python, gzip
  pins: symptoms put no distance between an error and the step's end
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

caught-louder.log:
  recorded: Python, tar, cat
  pins: a marked error is a new one, whatever it calls itself
  causes:
    - rule: shell/missing-file
      message: 'cat: totals.json: No such file or directory'

caught-before-guess.log:
  recorded: Python, tar, objcopy
  pins: a caught trace does not come back as the best guess
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'

reason-too-far.log:
  recorded: objcopy, tar, Node.js
  pins: a summary looks no further up than CLUSTER_GAP
  causes:
    - rule: node/exception
      message: 'Error: Validation failed. See above for details.'

wrapper-above.log:
  recorded: GNU make, Node.js
  pins: a summary does not give way to a wrapper
  causes:
    - rule: node/exception
      message: 'Error: Validation failed. See above for details.'

exit-status.log:
  recorded: objcopy, Node.js
  pins: an error that only says that a command failed is a summary
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'

see-elsewhere.log:
  recorded: objcopy, Node.js
  pins: a pointer to somewhere else is no summary
  causes:
    - rule: node/exception
      message: 'Error: Validation stopped. See the report for details.'

above-in-passing.log:
  recorded: objcopy, Node.js
  pins: the word "above" alone makes no summary
  causes:
    - rule: node/exception
      message: 'Error: the rate is above 100'

failed-wget.log:
  recorded: wget, bash
  pins: blank lines may lie between a failed download and the missing command
  causes:
    - rule: network/download
      message: 'ERROR 404: Not Found.'

earlier-download.log:
  recorded: curl, tar, bash
  pins: other output parts a failed download from a missing command
  causes:
    - rule: shell/not-found
      message: 'shopctl: command not found'

far-known-error.log:
  recorded: Python, GCC, tar
  pins: beyond _FAR, an error that a rule knows still leads
  causes:
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)

not-waited-out.log:
  recorded: curl, tar
  pins: a network fault stands if no complaint follows
  causes:
    - rule: network/server-error
      message: 'curl: (22) The requested URL returned error: 503'

waited-out-indented.log:
  recorded: curl, tar and objcopy, indented by sed
  pins: an indented line that calls itself an error is no detail
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'

not-found-stays.log:
  recorded: bash, tar, chown
  pins: a missing command is not waited out
  causes:
    - rule: shell/not-found
      message: 'shopctl: command not found'

distant-symptoms.log:
  recorded: gzip, tar, xz
  pins: symptoms further apart than CLUSTER_GAP are two runs
  causes:
    - rule: shell/bad-archive
      message: 'xz: (stdin): File format not recognized'

ends-well.log:
  recorded: Python, pytest
  pins: a log that ends in a success, and gives no status, has no cause
  causes: []

compiled-again.log:
  recorded: GCC, pytest
  pins: a compiler's errors before a success are left out
  causes:
    - rule: cc/error
      message: ‘total’ undeclared (first use in this function)
      occurrences: 1

ranks-after-tests.log:
  recorded: Python and pytest, with the ranks put in by sed
  pins: only ranks' errors since the last success are listed
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

two-modules.log:
  recorded: pytest
  pins: each of a test runner's like errors is listed, once
  causes:
    - rule: pytest/collection
      message: 'KeyError: ''NL'''
      occurrences: 1
    - rule: pytest/collection
      message: 'ValueError: invalid literal for int() with base 10: ''x'''
      occurrences: 1

two-headings.log:
  recorded: Python
  pins: a message goes on past a second heading
  causes:
    - rule: unknown/best-guess
      message: 'error: these files have faults: EURO is no currency code'

past-a-stack.log:
  recorded: Node.js
  pins: a stack frame does not finish a message
  causes:
    - rule: node/exception
      whole_message: 'Error: the rates are wrong:'

captured-reason.log:
  recorded: pytest, Python
  pins: an assertion on an exit status gets the program's own error, within _CAPTURED_WITHIN
  causes:
    - rule: pytest/assertion
      message: 'AssertionError: assert 1 == 0 — error: row 55 has no price'

captured-chatter.log:
  recorded: pytest, objcopy
  pins: any other assertion gets nothing from the captured output
  causes:
    - rule: pytest/assertion
      whole_message: assert 55 == 56

timeout-after-tests.log:
  recorded: pytest, timeout
  pins: a hint of a time-out after the tests is a loose end
  loose_end: 13
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21

hint-after-tests.log:
  recorded: pytest, cat
  pins: a hint after the tests is no cause, only a loose end
  loose_end: 13
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21

run-twice-then-guess.log:
  recorded: pytest, objcopy
  pins: an error after a test that was run twice beats that test
  loose_end: 6
  flaky:
    - test_zone.py::test_zone
  causes:
    - rule: unknown/best-guess
      message: 'objcopy: error: the input file ''empty.o'' is empty'

run-twice-then-make.log:
  recorded: pytest, GNU make
  pins: a wrapper does not beat a test that was run twice
  causes:
    - rule: unknown/failed-test
      message: test_zone.py::test_zone failed

error-then-run-twice.log:
  recorded: GCC, pytest
  pins: a compiler's error beats a test that was run twice
  loose_end: 11
  flaky:
    - test_zone.py::test_zone
  causes:
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)

telling-line.log:
  recorded: pytest
  pins: a report that no rule knows is told by its first alarming line within CLUSTER_GAP
  causes:
    - rule: unknown/test-report
      message: shelf 10 is missing
      basis: error

linker-beside-tests.log:
  recorded: pytest, GCC
  pins: beside tests, a build error with no file is only a loose end
  loose_end: 14
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21

compiled-before-success.log:
  recorded: GCC, pytest
  pins: beside tests, a compiler's error before a success is left out
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21

compiler-then-tests.log:
  recorded: GCC, pytest
  pins: only a linter is taken to be tolerated
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)

compiler-then-named.log:
  recorded: GCC, pytest
  pins: a compiler's error is not the account of a test that is only named
  causes:
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)
    - rule: unknown/failed-test
      message: test_tax.py::test_rate failed

tests-then-lint.log:
  recorded: pytest, ruff
  pins: a linter that runs after the tests was not tolerated
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21
    - rule: flake8/violation
      message: F401 [*] `os` imported but unused

tolerated-types.log:
  recorded: mypy, pytest
  pins: a linter's own count of errors does not say that it failed the step
  causes:
    - rule: pytest/assertion
      message: assert 19 == 21

two-named-tests.log:
  recorded: Python, pytest
  pins: one error does not explain several tests that are only named
  causes:
    - rule: unknown/failed-test
      message: test_two.py::test_rate failed

passed-before-named.log:
  recorded: Python, pytest
  pins: an error before a passing test does not explain a later one
  causes:
    - rule: unknown/failed-test
      message: test_tax.py::test_rate failed

success-before-named.log:
  recorded: Python, pytest
  pins: an error before a success does not explain a later test
  causes:
    - rule: unknown/failed-test
      message: test_tax.py::test_rate failed

step-aftermath.log:
  recorded: Python, cat
  pins: clean-up that fails after a cause is its aftermath
  clean_up:
    - cat server.log
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

step-aftermath-guess.log:
  recorded: Python, mv
  pins: a guess does not make clean-up a working step
  clean_up:
    - mv a.txt a.txt
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

step-aftermath-missing.log:
  recorded: Python, bash
  pins: a missing command does not make clean-up a working step
  clean_up:
    - codecov -f coverage.xml
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

step-clean-up-first.log:
  recorded: cat, Python
  pins: clean-up that fails before a working step was allowed to
  clean_up: []
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''

step-only-clean-up.log:
  recorded: cat, cp
  pins: where only clean-up failed, it is the cause
  causes:
    - rule: shell/missing-file
      message: 'cat: server.log: No such file or directory'
    - rule: shell/missing-file
      message: 'cp: cannot stat ''totals.json'': No such file or directory'

step-report-of-tests.log:
  recorded: GCC, pytest, cat
  pins: clean-up that prints failed tests is a working step
  causes:
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)
    - rule: unknown/failed-test
      message: test_tax.py::test_rate failed

step-build-then-tests.log:
  recorded: GCC, pytest
  pins: only a bare trace before a step of tests is taken to be optional
  causes:
    - rule: cc/error
      message: ‘vat’ undeclared (first use in this function)
    - rule: pytest/assertion
      message: assert 19 == 21

pipe-then-bland.log:
  recorded: Python, tar, cmp
  pins: a guess that is like no error says nothing, and only earlier steps hide errors
  causes:
    - rule: python/exception
      message: 'KeyError: ''currency'''
    - rule: unknown/best-guess
      message: Comparing the two lists

pipe-then-make.log:
  recorded: Python, GNU make
  pins: a tool's wrapper says something, so no pipe is searched
  causes:
    - rule: make/recipe-failed
      message: 'make: *** [Makefile:2: check] Error 1'

pipe-recovered.log:
  recorded: Python, pytest
  pins: a piped step that got over its error hid none
  causes:
    - rule: actions/exit-code
      message: Process completed with exit code 1.

pipe-unknown.log:
  recorded: objcopy
  pins: only an error that a rule knows is taken from a piped step
  causes:
    - rule: actions/exit-code
      message: Process completed with exit code 1.

pipe-in-output.log:
  recorded: Python, paste
  pins: a bar in a step's output is no pipe
  causes:
    - rule: actions/exit-code
      message: Process completed with exit code 1.

pipe-long-ago.log:
  recorded: Python, ls
  pins: pipes are searched no further back than _MOST_STEPS
  causes:
    - rule: actions/exit-code
      message: Process completed with exit code 1.

other-work.log:
  recorded: Git, bash
  pins: an error was outlived if the step took up other work and complains of that
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: ❌ CHANGELOG.md has no entry for 1.0.0

other-work-after-firm.log:
  recorded: npm, bash
  pins: so was a firm error, if the complaint calls itself an error
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: 'ERROR: dist/app.js is larger than 200 kB'

other-work-then-closing.log:
  recorded: bash
  pins: a closing line does not bring an outlived error back
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: 'Error: duplicate id 7 in rates.csv'

tidying-up.log:
  recorded: Python, bash
  pins: tidying up outlives nothing
  causes:
    - rule: python/exception
      category: runtime
      message: 'KeyError: ''rate'''

complaint-above.log:
  recorded: bash
  pins: a closing line gives way to a complaint right above it
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: Key cart.empty is missing in fr.json

logged-above.log:
  recorded: Python
  pins: a closing exception gives way to a line that is logged as an error
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: 2026-12-31 00:53:53,390 ERROR row 4 has no rate

server-not-up.log:
  recorded: curl
  pins: a server that did not start follows from its error
  causes:
    - rule: python/exception
      category: runtime
      message: 'KeyError: ''db'''

retried-in-vain.log:
  recorded: Git, bash
  pins: a complaint that an action failed outlives nothing
  causes:
    - rule: git/fatal
      category: configuration
      message: 'fatal: ''nowhere'' does not appear to be a git repository'

child-while-running.log:
  recorded: pytest -sv
  pins: a test's second-hand error gives way to what its child printed
  causes:
    - rule: python/bare-exception
      category: test
      message: 'ValueError: the index has no room for 3 shards'
      location: shop/serve.py:2

child-among-dots.log:
  recorded: pytest -s
  pins: also where the runner does not say which test is running
  causes:
    - rule: python/bare-exception
      category: test
      message: 'ValueError: the index has no room for 3 shards'
      location: shop/serve.py:2

child-captured.log:
  recorded: pytest
  pins: and where the child's error is in the captured output
  causes:
    - rule: python/exception
      category: test
      message: 'ValueError: the index has no room for 3 shards'
      location: shop/serve.py:2

child-of-fixture.log:
  recorded: pytest -sv, with a child in Node.js
  pins: an assertion's source can show that it is second-hand
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''port'')'
      location: shop/server.js:1

child-exit-code.log:
  recorded: unittest, multiprocessing
  pins: so can the name of the value that it compares
  causes:
    - rule: python/exception
      category: test
      message: 'KeyError: ''NL'''
      location: worker.py:3

child-before-result.log:
  recorded: Mocha, with a child in Python
  pins: a numbered result marks a failure too
  causes:
    - rule: node/exception
      category: test
      whole_message: 'ValueError: the queue has no name'

status-500-captured.log:
  recorded: pytest, Flask
  pins: a status of 500 is second-hand
  causes:
    - rule: python/exception
      category: test
      message: 'ZeroDivisionError: division by zero'
      location: shop.py:6

status-500-printed.log:
  recorded: Mocha, SuperTest, Express
  pins: also where the server's error is printed outside the report
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''items'')'
      location: app.js:2

closing-guess.log:
  recorded: Ruby
  pins: a closing line that no rule knows gives way too
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: 'fr.yml: missing key cart.empty'

closing-annotation.log:
  recorded: '@actions/core'
  pins: an action's closing error gives way to its earlier one
  causes:
    - rule: actions/error
      category: runtime
      message: Label size/XXL is not defined in labels.yml

closing-after-tool.log:
  recorded: OpenSSL, bash
  pins: a script's closing error gives way to a tool that no rule knows
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: Could not read certificate from cert.pem

other-work-then-annotation.log:
  recorded: Ruby, bash
  pins: a marked line is a complaint, whatever its words
  causes:
    - rule: actions/error
      category: runtime
      message: client/api.rb is stale, run make client

other-work-after-advice.log:
  recorded: Cargo, bash
  pins: a tool's advice does not keep its error from being outlived
  causes:
    - rule: unknown/best-guess
      category: unknown
      message: 'Error: version 0.4.0 is already published'

other-work-in-vain.log:
  recorded: Git, bash
  pins: a complaint that the error can have brought about outlives nothing
  causes:
    - rule: git/fatal
      category: configuration
      message: 'fatal: not a git repository (or any of the parent directories): .git'

failed-download-then-errors.log:
  recorded: wget, tar, against a server that answers 404, with its host rewritten
  pins: other errors may stand between a download and what is missing
  causes:
    - rule: network/download
      category: dependency
      message: '2026-12-31 01:21:06 ERROR 404: Not Found.'

failed-download-then-unzip.log:
  recorded: curl, unzip, against a server that answers 503, with its host rewritten
  pins: so may those of a tool that no rule knows
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'curl: (22) The requested URL returned error: 503'
      admitted: false

logged-fallback.log:
  recorded: Python, with `logging.exception` and then `SystemExit`
  pins: a trace is harmless if its logger says that the program falls back
  causes:
    - rule: unknown/best-guess
      message: left-pad has the licence WTFPL

probe-fallback.log:
  recorded: gcc, bash
  pins: a compiler's error is harmless if the script then does without
  causes:
    - rule: unknown/best-guess
      message: icons/cart.svg is missing from the manifest

probe-file.log:
  recorded: gcc, bash
  pins: a probe is known by its file's name
  causes:
    - rule: cc/error
      location: tax.c:1
