# The Zig compiler.
rules:
  - id: compile-error
    match: '^(?P<file>[^\s:]+\.zig):(?P<line>\d+):\d+: error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["src/cart.zig:3:12: error: use of undeclared identifier 'rat'"]

  - id: failed
    role: wrapper
    match: '^error: the following (?:build )?command (?:failed|exited)'
    examples:
      match: ["error: the following build command failed with exit code 1:"]
