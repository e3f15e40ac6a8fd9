# Coverage gates of coverage.py, Jest, Vitest, nyc and c8, and the services that take the reports.
rules:
  - id: too-low
    match: '^(?:FAIL Required test coverage of \S+ not reached|Coverage failure: total of|(?:ERROR|Jest): Coverage for \w+ \([\d.]+%\) does not meet|Jest: ".*" coverage threshold for \w+ \([\d.]+%\) not met)'
    until: '^(?:[^EJ]|$)'
    category: test
    title: Test coverage is too low
    advice: Add tests for the lines that the report lists as uncovered.
    examples:
      match:
        - "FAIL Required test coverage of 90% not reached. Total coverage: 50.00%"
        - 'Jest: "global" coverage threshold for lines (95%) not met: 75%'

  # Tests that did not run cover nothing.
  - id: tests-not-run
    role: noise
    match: &gate '^(?:FAIL Required test coverage of \S+ not reached|(?:ERROR: )?Coverage failure: total of)'
    followed_by: &interrupted '^!+ Interrupted: \d+ errors? during collection'
    within: 200
    examples:
      match: ["FAIL Required test coverage of 90% not reached.\n!!!! Interrupted: 1 error during collection !!!!"]

  - id: tests-had-not-run
    role: noise
    match: *gate
    preceded_by: *interrupted
    within: 400
    examples:
      match: ["!!!! Interrupted: 1 error during collection !!!!\nCoverage failure: total of 8 is less than fail-under=90"]

  # The tests' own total comes after the gate's verdict, and must not pass for a good end.
  - id: tests-passed
    role: wrapper
    match: '^(?:=+ \d+ passed|Test Suites: \d+ passed)'
    preceded_by: '^(?:FAIL Required test coverage|Jest: .*threshold)'
    examples:
      match: ["FAIL Required test coverage of 90% not reached.\n====== 4 passed in 0.05s ======"]

  - id: no-data
    match: '^No (?:data to (?:report|combine)|source for code)'
    weight: hint
    category: configuration
    title: There is no coverage data
    examples:
      match: ["No data to report."]

  - id: upload
    match: '^(?:\[\S+\] \[''error''\] There was an error running the uploader|error - .* -- (?:Commit creating|Report creating|Upload\w*) failed|(?:Error: )?Codecov: Failed to |coveralls\.exception\.CoverallsException: |(?:Error: )?Bad response: \d{3} )'
    generic: true
    category: configuration
    title: The coverage report was not uploaded
    advice: Check the upload token. Pull requests from forks get no secrets.
    examples:
      match: ["Codecov: Failed to properly upload report: The process failed with exit code 1"]
