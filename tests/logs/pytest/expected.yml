collection.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: python/missing-module
    category: dependency
    message: 'ModuleNotFoundError: No module named ''stripe_client'''
    location: tests/test_import.py:2
    tests: []
fixtures.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_fixture.py::test_one', 'tests/test_fixture.py::test_two']
    reproduce: pytest tests/test_fixture.py::test_one
  - rule: pytest/missing-fixture
    category: test
    message: fixture 'database' not found
    location: tests/test_fixture.py
    tests: ['tests/test_fixture.py::test_three']
    reproduce: pytest tests/test_fixture.py::test_three
passing.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes: []
reruns.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/assertion
    category: test
    message: assert (1 + 1) == 3
    location: tests/test_flaky.py:14
    tests: ['tests/test_flaky.py::test_sum']
    reproduce: pytest tests/test_flaky.py::test_sum
  flaky: ['tests/test_flaky.py::test_retry']
segfault.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: python/fatal-in-thread
    category: crash
    message: 'Fatal Python error: Segmentation fault'
    location: tests/test_crash.py:9
    tests: ['tests/test_crash.py::test_null']
    reproduce: pytest tests/test_crash.py::test_null
tb-auto.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
tb-line.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/one-line
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/one-line
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
tb-long.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
tb-native.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: python/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: unittest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
tb-no.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/summary
    category: test
    message: 'KeyError: ''NL'''
    location: tests/test_tax.py
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/summary
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
tb-short.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
timeout-thread.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/timeout-dump
    category: timeout
    message: Timeout
    location: tests/test_slow.py:5
    tests: ['tests/test_slow.py::test_wait']
    reproduce: pytest tests/test_slow.py::test_wait
timeout.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/timeout
    category: timeout
    message: 'Failed: Timeout (>1.0s) from pytest-timeout.'
    location: tests/test_slow.py:5
    tests: ['tests/test_slow.py::test_wait']
    reproduce: pytest tests/test_slow.py::test_wait
usage.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/usage
    category: configuration
    message: 'pytest: error: unrecognized arguments: --cov=shop'
    location: null
    tests: []
verbose.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[1]', 'tests/test_tax.py::test_total[two words]']
    reproduce: pytest 'tests/test_tax.py::test_total[1]'
  - rule: pytest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german
xdist-crash.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: python/fatal-in-thread
    category: crash
    message: 'Fatal Python error: Segmentation fault'
    location: tests/test_crash.py:9
    tests: ['tests/test_crash.py::test_null']
    reproduce: pytest tests/test_crash.py::test_null
xdist.log:
  recorded: pytest 9.2.0, with xdist 3.9.0, rerunfailures 16.7 and timeout 2.4.0
  causes:
  - rule: pytest/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: ['tests/test_tax.py::test_total[two words]', 'tests/test_tax.py::test_total[1]']
    reproduce: pytest 'tests/test_tax.py::test_total[two words]'
  - rule: pytest/assertion
    category: test
    message: 'AssertionError: assert 19 == 21'
    location: tests/test_tax.py:23
    tests: ['tests/test_tax.py::TestRate::test_german']
    reproduce: pytest tests/test_tax.py::TestRate::test_german

last-failed.log:
  recorded: pytest 9.2, `pytest || pytest --lf`, framed as an Actions step
  causes:
    - rule: pytest/assertion
      category: test
      message: assert 4 == 5
      location: tests/test_tax.py:3
      tests: ['tests/test_tax.py::test_net']
      reproduce: pytest tests/test_tax.py::test_net
  flaky: [test_sync]

stopped-by-timeout.log:
  recorded: pytest 9.2, `timeout 4 pytest -v`, framed as an Actions step
  causes:
    - rule: actions/timed-out
      category: timeout
      message: Process completed with exit code 124.
      tests: ['tests/test_big.py::test_hang']
      reproduce: timeout 4 pytest tests/test_big.py::test_hang -v

abort-quiet.log:
  recorded: pytest 9.2, `pytest -q`, framed as an Actions step
  causes:
    - rule: python/fatal-in-thread
      category: crash
      message: 'Fatal Python error: Aborted'
      location: tests/test_tax.py:3
      tests: [test_net]

system-exit.log:
  recorded: pytest 9.2, `pytest`, framed as an Actions step
  causes:
    - rule: pytest/exited
      category: test
      message: 'SystemExit: 2'
      location: shop/cli.py:3
      tests: ['tests/test_tax.py::test_net']
      reproduce: pytest tests/test_tax.py::test_net

collection-exception.log:
  recorded: pytest 9.2, `pytest`, framed as an Actions step
  causes:
    - rule: pytest/collection
      category: test
      message: 'ValueError: invalid literal for int() with base 10: ''x'''
      location: shop/s.py:2
      reproduce: pytest tests/test_tax.py

version-3.log:
  recorded: pytest 3.2 on Python 2.7, `python -m pytest -v -rf`, framed as an Actions step
  causes:
    - rule: pytest/exception
      category: test
      message: 'KeyError: ''NL'''
      location: shop/tax.py:3
      tests: ['tests/test_tax.py::test_nl', 'tests/test_tax.py::test_nl_again']
      reproduce: python -m pytest tests/test_tax.py::test_nl -v -rf
    - rule: pytest/assertion
      category: test
      message: assert 4 == 5
      location: tests/test_tax.py:7
      tests: ['tests/test_tax.py::test_net']
      reproduce: python -m pytest tests/test_tax.py::test_net -v -rf

xdist-collection.log:
  recorded: pytest 9.2, `pytest -n2`, framed as an Actions step
  causes:
    - rule: python/missing-module
      category: dependency
      message: 'ModuleNotFoundError: No module named ''yamlx'''
      location: tests/test_i.py:1
      tests: [tests/test_i.py]
      reproduce: pytest tests/test_i.py -n2
    - rule: pytest/assertion
      category: test
      message: assert 4 == 5
      location: tests/test_tax.py:3
      tests: ['tests/test_tax.py::test_net']
      reproduce: pytest tests/test_tax.py::test_net -n2

after-tolerated-lint.log:
  recorded: pytest 9.2, `ruff check shop || true; flake8 --exit-zero shop; pytest`, framed as an Actions step
  causes:
    - rule: pytest/assertion
      category: test
      message: assert 4 == 5
      location: tests/test_tax.py:3
      tests: ['tests/test_tax.py::test_net']
      reproduce: pytest tests/test_tax.py::test_net

parameters.log:
  recorded: pytest 9.2, `pytest -o log_cli=true`, framed as an Actions step
  causes:
    - rule: pytest/exception
      category: test
      message: 'KeyError: ''NL'''
      location: shop/tax.py:3
      tests: ['tests/test_tax.py::test_rate[NL]', 'tests/test_tax.py::test_rate[FR]', 'tests/test_tax.py::test_rate[a b]']
      reproduce: pytest 'tests/test_tax.py::test_rate[NL]' -o log_cli=true

subtests.log:
  recorded: pytest 9.2, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; pytest`, framed as an Actions step
  causes:
    - rule: pytest/assertion
      category: test
      message: assert (1 % 2) == 0
      location: tests/test_b.py:4
      tests: ['tests/test_b.py::test_even']
      reproduce: pytest tests/test_b.py::test_even

all-deselected.log:
  recorded: pytest 9.2, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; pytest -k nothing`, framed as an Actions
    step
  causes:
    - rule: pytest/no-tests
      category: configuration
      message: 1 deselected
captured-reason.log:
  recorded: pytest 9.2.0, with --showlocals
  causes:
  - rule: pytest/assertion
    category: test
    message: "assert 1 == 0 — error: rates.csv has no column named 'country'"
    shows: ['error: rates.csv has no column']
installed-crash.log:
  recorded: pytest 9.2.0, on a package that is installed with its tests
  causes:
  - rule: python/fatal-in-thread
    shows: ['line 9 in decode', 'line 5 in test_decodes']
bad-ini.log:
  recorded: pytest 9.2.0
  causes:
  - rule: pytest/usage
    message: 'ERROR: /home/runner/work/shop/shop/pytest.ini:2: unexpected line: ''addopts -q'''
    location: pytest.ini:2
    reproduce: pytest
strict-marker.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/unknown-marker
    message: '''slwo'' not found in `markers` configuration option'
    location: tests/test_a.py
    reproduce: pytest --strict-markers tests/test_a.py -q --strict-markers
doctest-sub.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/doctest
    message: 'Expected: 20'
    location: backend/tax.py:3
    tests:
    - tax.py::tax.rate
    reproduce: cd backend && pytest tax.py::tax.rate --doctest-modules
same-basename.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/same-name
    message: 'imported module ''test_x'' has this __file__ attribute: /home/runner/work/shop/shop/a/test_x.py'
    location: b/test_x.py
    reproduce: pytest
rootdir-sub.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/assertion
    message: assert 1 == 2
    location: backend/tests/test_x.py:2
    tests:
    - backend/tests/test_x.py::test_b
    reproduce: pytest backend/tests/test_x.py::test_b
loop-packages.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/assertion
    message: assert 1 == 2
    location: packages/web/tests/test_x.py:2
    tests:
    - tests/test_x.py::test_b
    reproduce: null
working-directory.log:
  recorded: pytest 9.2, started in backend/
  causes:
  - rule: pytest/assertion
    message: assert 1 == 2
    location: backend/tests/test_x.py:2
    tests:
    - tests/test_x.py::test_b
    reproduce: cd backend && pytest tests/test_x.py::test_b
several-filters.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/exception
    location: tests/test_x.py:3
    reproduce: pytest tests/test_x.py::test_w -W ignore::UserWarning -W error::DeprecationWarning -W ignore::ResourceWarning
two-configs.log:
  recorded: pytest 9.2
  causes:
  - rule: pytest/assertion
    location: tests/it/test_x.py:2
    reproduce: pytest -c unit.ini tests/unit && pytest tests/it/test_x.py::test_b
checkout-path.log:
  recorded: pytest 9.2, under lines written as actions/checkout prints them
  causes:
  - rule: pytest/assertion
    location: tests/test_x.py:2
    reproduce: pytest tests/test_x.py::test_b
checkout-path-cd.log:
  recorded: pytest 9.2, under lines written as actions/checkout prints them
  causes:
  - rule: pytest/assertion
    location: tests/test_x.py:2
    reproduce: pytest tests/test_x.py::test_b
config-elsewhere.log:
  recorded: pytest 9.2, which misnames tests outside its root directory
  causes:
  - rule: pytest/assertion
    location: tests/test_x.py:2

output-before-result.log:
  recorded: pytest 9.2.0, `pytest -v`, with a test that prints past the capture
  causes:
    - rule: pytest/assertion
      category: test
      message: assert 19 == 16
      location: test_tax.py:11
      tests: ['test_tax.py::test_german']

golden-files.log:
  recorded: pytest 9.2.0, `pytest -q -p no:snapshot -p no:syrupy -p no:cacheprovider`
  causes:
    - rule: pytest/assertion
      location: test_till.py:7
      whole_message: |-
        AssertionError: assert 'RECEIPT\n2 *...e\nbye pear\n' == 'RECEIPT\n2 x...e\nbye pear\n'
        RECEIPT
        - 2 x pear
        + 2 * pear
      tests:
        - test_till.py::test_pear
        - test_till.py::test_fig
        - test_till.py::test_plum

long-message.log:
  recorded: pytest 9.2.0, `pytest -q -p no:snapshot -p no:syrupy -p no:cacheprovider`
  causes:
    - rule: pytest/exception
      location: test_rates.py:2
      whole_message: |-
        ValueError: 2 faults in rates.csv
        row 3 has no country
        row 9 has no rate
      tests:
        - test_rates.py::test_load

regressions.log:
  recorded: pytest 9.2.0 and pytest-regressions 3.0.0, `pytest -q -p no:snapshot -p no:syrupy -p no:cacheprovider`
  causes:
    - rule: pytest/assertion
      location: test_till.py:5
      message: |-
        -bye pear
        +bye, pear
      tests:
        - test_till.py::test_pear
        - test_till.py::test_fig
        - test_till.py::test_plum

syrupy.log:
  recorded: pytest 9.2.0 and syrupy 8.0.1, `pytest -q -p no:snapshot -p no:cacheprovider`
  causes:
    - rule: pytest/assertion
      location: test_till.py:5
      whole_message: |-
        AssertionError: assert [+ received] == [- snapshot]
        - Total colour: none
        + Total color: none
      tests:
        - test_till.py::test_pear
        - test_till.py::test_fig
        - test_till.py::test_plum
        - test_till.py::test_lime

bad-toml.log:
  recorded: pytest, with a quote left open in pyproject.toml
  causes:
    - rule: pytest/usage
      location: pyproject.toml:2
