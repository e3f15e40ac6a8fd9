missing-package.log:
  recorded: Bazel 4.2.3
  causes:
    - rule: bazel/error
      category: build
      message: 'no such package ''tax'': BUILD file not found in any of the following'
      location: bz/BUILD:3

tests.log:
  recorded: Bazel 4.2.3, `bazel test --test_output=errors`, with a test that fails and one that hangs
  causes:
    - rule: bazel/timeout
      category: timeout
      message: TIMEOUT in 8.1s
      tests: ['//store:slow_test']
    - rule: python/exception
      category: test
      message: 'AssertionError: the total is wrong'
      tests: ['//store:cart_test']
