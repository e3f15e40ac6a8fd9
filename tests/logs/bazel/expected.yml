missing-package.log:
  recorded: Bazel 4.2.3
  causes:
    - rule: bazel/error
      category: build
      message: 'no such package ''tax'': BUILD file not found in any of the following'
      location: bz/BUILD:3
