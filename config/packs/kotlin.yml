# kotlinc, alone or under Gradle or Maven.
rules:
  - id: compile-error
    match: '^(?:e: |\[ERROR\] )(?:file://)?(?P<file>\S+\.kts?)(?::(?P<line>\d+):\d+:?|: \((?P<line>\d+), \d+\):?) (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["e: file:///app/src/Cart.kt:3:20 Unresolved reference 'rat'.", "e: /app/src/Cart.kt: (3, 20): Unresolved reference: rat"]
      no_match: ["w: file:///app/src/Cart.kt:3:9 Variable 'spare' is never used"]

  - id: standalone-error
    match: '^(?P<file>\S+\.kts?):(?P<line>\d+):\d+: error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["src/Cart.kt:3:20: error: unresolved reference: rat"]

  - id: warning-as-error
    match: '^w: (?:file://)?(?P<file>\S+\.kts?):(?P<line>\d+):\d+ (?P<message>.+)'
    preceded_by: '^e: warnings found and -Werror specified'
    within: 20
    category: build
    title: A warning counts as an error
    examples:
      match: ["e: warnings found and -Werror specified\nw: file:///app/src/Cart.kt:3:9 Variable 'spare' is never used"]
