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
  pins: a summary gives way only to a line that calls itself an error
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
