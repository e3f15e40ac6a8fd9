# What a rule's own command needs from the log, where the job's command cannot be offered.
rules:
  # Anywhere else, CTest finds no tests and passes.
  - id: ctest-folder
    role: option
    match: '^Test project (?:/(?:home|Users)/(?:runner/work|travis/build)|/__w|\w:/a)/[^/]+/[^/]+/(?P<option>(?P<folder>[\w./@+-]+))$'
    name: ctest
    reproduce: cmake --build {option} && ctest --test-dir {option}
    examples:
      match: ["Test project /home/runner/work/shop/shop/build"]
