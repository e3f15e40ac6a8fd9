# How cargo divides a workspace's tests. What the compiler and the tests print is in rust.yml.
rules:
  - id: test-binary
    role: boundary
    match: '^\s+(?:Running (?:unittests )?\S+ \(\S*[/\\](?P<suite>[\w-]+)-[0-9a-f]{16}(?:\.exe)?\)|Doc-tests (?P<suite>\S+))$'
    examples:
      match: ["     Running unittests src/lib.rs (target/debug/deps/cart-0123456789abcdef)", "   Doc-tests cart"]

  - id: fact-crate
    role: fact
    category: dependency
    match: '^ +(?:Downloaded|Compiling|Checking) (?P<name>[\w-]+) v(?P<version>\d\S*)$'
    examples:
      match: ["  Downloaded itoa v1.0.11", "   Compiling itoa v1.0.11"]
      no_match: ["   Compiling shop v0.1.0 (/app)"]
