# PyTorch's test harness: run_test.py, and the base classes of torch.testing.
rules:
  - id: reproduce
    role: reproduce
    contains: To execute this test, run the following from the base repo dir
    followed_by: '^(?:E\s+)?\s*(?P<command>(?:\w+=\S+ )*python \S+ (?:-k )?(?P<test>\S+).*)'
    within: 2
    examples:
      match:
        - |
          To execute this test, run the following from the base repo dir:
              PYTORCH_TEST_WITH_SLOW=1 python test/test_nn.py TestNN.test_linear

  - id: gpu-leak
    match: '(?P<message>RuntimeError: CUDA (?:driver API confirmed|caching allocator reports) a (?:memory )?leak.*)'
    category: test
    title: GPU memory leak
    advice: >-
      The test ends with more GPU memory in use than it began with. Look for tensors that a cache, a hook or a
      reference cycle keeps alive.
    examples:
      match: ["RuntimeError: CUDA driver API confirmed a leak in __main__.TestNN.test_linear_cuda! Caching allocator"]

  - id: process-failed
    role: wrapper
    match: '(?:^|Error: |^E\s+)Process (?P<rank>\d+) (?:exited with error code \d+ and exception|terminated with exit code)|\bexiting process (?P<rank>\d+) with exit code'
    examples:
      match: ["RuntimeError: Process 1 exited with error code 10 and exception:"]

  - id: worker-raised
    role: wrapper
    match: '^(?:E\s+)?[\w.]+: Caught \w+ in (?:DataLoader worker process|replica|pin memory thread) '
    examples:
      match: ["KeyError: Caught KeyError in DataLoader worker process 0."]

  - id: cpu-only
    match: '^(?:E\s+)?AssertionError: Torch not compiled with '
    weight: hint
    category: configuration
    title: This build of PyTorch cannot use a GPU
    advice: Install a build for the runner's GPU, or run on the CPU.
    examples:
      match: ["AssertionError: Torch not compiled with CUDA enabled"]

  - id: process-timeout
    match: 'RuntimeError: Process (?P<rank>\d+) terminated or timed out after [\d.]+ seconds'
    category: timeout
    title: A multi-process test timed out
    examples:
      match: ["RuntimeError: Process 0 terminated or timed out after 300.02 seconds"]

  - id: exit-code-differs
    role: symptom
    match: '^(?:E\s+)?Expected (?:zero )?exit code (?:\d+ )?but got -?\d+'
    examples:
      match: ["Expected zero exit code but got -6 for pid: 4242"]

  - id: file-timeout
    match: '^Command took >\d+min, returning 124'
    category: timeout
    title: A test file ran out of time
    examples:
      match: ["Command took >30min, returning 124"]

  - id: retry
    role: test-retry
    match: '^Retrying single test\.\.\.'
    examples:
      match: ["Retrying single test..."]

  - id: failed-consistently
    role: test-fail
    match: '^FAILED CONSISTENTLY: (?P<test>\S+::.+)'
    examples:
      match: ["FAILED CONSISTENTLY: test/test_nn.py::TestNN::test_linear"]

  - id: failed-unit-tests
    role: test-fail
    match: '^\s*(?P<test>\S+\.py::\S+)$'
    preceded_by: '^AssertionError: \d+ unit test\(s\) failed:'
    within: 20
    examples:
      match: ["AssertionError: 1 unit test(s) failed:\n\ttest_nn.py::TestNN::test_linear"]

  - id: shard-crashed
    match: '^(?:RuntimeError: )?(?P<shard>[\w/.-]+) \d+/\d+ failed! Received signal: (?P<signal>SIG\w+)'
    category: crash
    title: "{shard} was ended by {signal}"
    examples:
      match: ["test_nn 1/2 failed! Received signal: SIGSEGV"]

  - id: dirty-checkout
    match: '^Build left local git repository checkout dirty'
    category: configuration
    title: The build changed tracked files
    advice: Commit what the build generates, or add it to `.gitignore`.
    examples:
      match: ["Build left local git repository checkout dirty"]

  - id: lintrunner
    match: '^\s*(?:Error|Warning) \((?P<linter>[A-Z][A-Z0-9_-]+)\) \S'
    preceded_by: '^>>> (?:Lint for (?P<file>.+):|General linter failure)'
    within: 60
    before: 2
    category: lint
    title: lintrunner's {linter} check failed
    reproduce: lintrunner --take {linter}
    examples:
      match: [">>> Lint for torch/nn/init.py:\n\n  Warning (PYFMT) format"]

  - id: reporting
    role: noise
    match: '^(?:Failed to parse and upload json test reports|Failed to upload artifacts|GITHUB_RUN_ID, GITHUB_RUN_ATTEMPT, or|FINISHED PRINTING LOG FILE|Emitting td_|Parsing testcases for test report)'
    examples:
      match: ["Failed to parse and upload json test reports: Unable to locate credentials"]

  - id: shard-failed
    role: wrapper
    match: '^(?:RuntimeError: )?[\w/.-]+ \d+/\d+ failed!|^AssertionError: \d+ unit test\(s\) failed:|^Got exit code -?\d+|^The following tests failed consistently'
    examples:
      match: ["distributed/test_store 2/4 failed!", "AssertionError: 1 unit test(s) failed:"]
