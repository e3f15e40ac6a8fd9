# Bazel.
rules:
  - id: error
    match: '^ERROR: (?P<file>\S*(?:BUILD|WORKSPACE|\.bazel|\.bzl)):(?P<line>\d+):\d+: (?P<message>.+)'
    generic: true
    category: build
    title: Bazel cannot build a target
    examples:
      match: ["ERROR: /app/store/BUILD:3:10: no such target '//tax:rates'"]

  - id: action-failed
    role: wrapper
    match: '^(?:ERROR: \S+:\d+:\d+: .* failed:? \((?:Exit \d+|Aborted)\)|(?:ERROR|FAILED): Build did NOT complete|Target \S+ failed to build|INFO: Build completed, \d+ tests? FAILED|Executed \d+ out of \d+ tests?: .* fail|ERROR: (?:Analysis of target .* failed|Couldn''t start the build))'
    examples:
      match: ["ERROR: /app/store/BUILD:3:10: Compiling store/cart.cc failed: (Exit 1): gcc failed"]

  - id: no-target
    match: '^ERROR: (?P<message>(?:Skipping ''.*'': )?no such (?:package|target) .*|Error computing the main repository mapping.*|.* :: Unrecognized option.*)'
    unless: ['MODULE\.bazel\.lock']
    category: configuration
    title: Bazel cannot load the workspace
    examples:
      match: ["ERROR: no such package 'tax': BUILD file not found"]

  - id: stale-lock
    match: '^ERROR: .*(?P<message>MODULE\.bazel\.lock is no longer up-to-date.*)'
    category: dependency
    title: '`MODULE.bazel.lock` is out of date'
    advice: Run `bazel mod deps --lockfile_mode=update` and commit the result.
    examples:
      match: ["ERROR: MODULE.bazel.lock is no longer up-to-date because: the root module has changed"]

  - id: fetch-failed
    match: '^ERROR: (?:\S+:\d+:\d+: )?An error occurred during the fetch of repository ''(?P<repository>[^'']+)'':'
    followed_by: '^Error(?: in \w+)?: (?P<message>.+)'
    within: 30
    generic: true
    category: dependency
    title: Bazel cannot fetch `{repository}`
    examples:
      match: ["ERROR: An error occurred during the fetch of repository 'rates':\n   Traceback (most recent call last):\nError in fail: no such tag"]

  - id: output
    role: test-start
    match: '^=+ Test output for (?P<test>@*\S*//\S+?)(?: \(.*\))?:$'
    examples:
      match: ["==================== Test output for //store:cart_test:"]

  - id: failed
    role: test-fail
    match: '^(?P<test>@*[\w.~+-]*//\S*:\S+) +FAILED in '
    reproduce: &one-test bazel test {test}
    examples:
      match: ["//store:cart_test                FAILED in 0.4s"]

  - id: timeout
    role: test-fail
    match: '^(?P<test>@*[\w.~+-]*//\S*:\S+) +(?P<message>TIMEOUT in .*)'
    category: timeout
    title: A test timed out
    reproduce: *one-test
    examples:
      match: ["//store:slow_test                TIMEOUT in 300.0s"]

  - id: passed
    role: test-pass
    match: '^(?P<test>@*[\w.~+-]*//\S*:\S+) +(?:\(cached\) )?(?:PASSED in |FLAKY, )'
    examples:
      match: ["//store:tax_test        (cached) PASSED in 0.1s"]

  - id: succeeded
    role: success
    match: '^INFO: Build completed successfully'
    examples:
      match: ["INFO: Build completed successfully, 12 total actions"]
