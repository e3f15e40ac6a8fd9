# The sanitizers of gcc and clang, and Valgrind.
rules:
  - id: memory
    match: '^(?:# )?(?:==\d+==)? ?(?:ERROR|WARNING): (?P<message>(?P<sanitizer>\w+Sanitizer): .+?)(?: on (?:unknown )?address .*| \(pid=\d+\))?$'
    until: '^(?:# )?SUMMARY: '
    category: crash
    title: "{sanitizer} found a fault"
    examples:
      match: ["==16637==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6020", "WARNING: ThreadSanitizer: data race (pid=23150)"]

  - id: undefined-behaviour
    match: '^(?:# )?(?P<file>[^\s:]+):(?P<line>\d+):\d+: runtime error: (?P<message>.+)'
    category: crash
    title: Undefined behaviour
    examples:
      match: ["src/ub.c:2:12: runtime error: signed integer overflow: 65536 * 65536 cannot be represented in type 'int'"]

  - id: frame
    role: frame
    match: '^#?\s+\\?#\d+ (?:0x\w+ in )?(?P<function>.+) (?P<file>[^\s:(]+):(?P<line>\d+)(?::\d+)?(?: \(.*\))?$'
    examples:
      match: ["    #0 0x55c2e982c1c3 in last src/use.c:3", "    #0 sell src/race.c:4 (store+0x11d0)"]

  - id: shadow-map
    role: noise
    match: '^Shadow bytes around the buggy address'
    until: '^==\d+==ABORTING'
    examples:
      match: ["Shadow bytes around the buggy address:"]

  - id: summary
    role: wrapper
    match: '^(?:SUMMARY: \w+Sanitizer: |==\d+==ABORTING|ThreadSanitizer: reported \d|==\d+== ERROR SUMMARY: [1-9])'
    examples:
      match: ["SUMMARY: AddressSanitizer: heap-buffer-overflow src/use.c:3 in last"]

  - id: valgrind
    match: '^==\d+== (?P<message>Invalid (?:read|write|free).*|Conditional jump or move depends.*|Use of uninitialised.*|Mismatched free.*|Syscall param .*|.* are definitely lost in loss record.*)'
    until: '^==\d+==$'
    category: crash
    title: Valgrind found a fault
    examples:
      match: ["==16734== Invalid read of size 4"]

  - id: valgrind-frame
    role: frame
    match: '^==\d+== +(?:at|by) 0x\w+: (?P<function>.+) \((?P<file>[^\s:]+):(?P<line>\d+)\)$'
    unless: ['\(vg_replace']
    examples:
      match: ["==16734==    at 0x109158: last (use.c:3)"]
