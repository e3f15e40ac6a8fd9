# GNU ld, gold, lld, mold, Apple's and Microsoft's linkers, and the dynamic loader.
rules:
  - id: undefined
    match: ': (?P<message>undefined reference to [`''‘](?P<symbol>.+)[''’])$'
    before: 1
    category: build
    title: The linker cannot find `{symbol}`
    advice: &link-it Define it, or link the object or library that does.
    examples:
      match: ["main.c:(.text+0x5): undefined reference to `checksum'"]

  - id: undefined-symbol
    match: '^\s*(?:= note: )?(?:\S*(?:lld|mold)(?:-link)?|\S*ld): error: (?P<message>undefined (?:hidden )?symbol: (?P<symbol>.+))'
    category: build
    title: The linker cannot find `{symbol}`
    advice: *link-it
    examples:
      match: ["ld.lld: error: undefined symbol: checksum"]

  - id: undefined-on-apple
    match: '^\s*(?:ld: )?Undefined symbols(?: for architecture \w+)?:$'
    followed_by: '^\s+"?(?P<symbol>[^"]+)"?, referenced from'
    category: build
    title: The linker cannot find `{symbol}`
    advice: *link-it
    examples:
      match: ["Undefined symbols for architecture arm64:\n  \"_checksum\", referenced from:"]

  - id: duplicate
    match: ': (?P<message>multiple definition of [`''‘](?P<symbol>[^''’]+).*)'
    before: 1
    category: build
    title: "`{symbol}` is defined twice"
    examples:
      match: ["main.c:(.text+0x0): multiple definition of `main'; src/conn.o:conn.c:(.text+0x10): first defined here"]

  - id: missing-library
    match: '^\s*(?:= note: )?\S*ld(?:\.\w+)?: (?:error: )?(?P<message>(?:cannot find|unable to find library|library not found for) -l(?P<library>[^\s:]+).*|library ''(?P<library>.+)'' not found)'
    category: build
    title: The linker cannot find the library `{library}`
    advice: Install its development package, or give its folder with `-L`.
    examples:
      match: ["/usr/bin/ld: cannot find -lpq5: No such file or directory", "ld: library 'pq5' not found"]

  - id: error
    match: '^\s*(?:(?:\S*[/-])?l?ld(?:\.\w+)?: (?:error: |cannot |framework .*not found|.*(?:recompile with -fPIC|error adding symbols|will not fit in region))|duplicate symbol \S+ in:)'
    unless: ['(?:undefined|hidden) symbol', ' -l\w']
    category: build
    title: Link error
    examples:
      match: ["ld.lld: error: duplicate symbol: main"]

  - id: microsoft
    match: ' : (?:fatal )?error (?P<message>LNK\d+: .+?)(?: \[\S+proj\])?$'
    category: build
    title: Link error
    examples:
      match: ["main.obj : error LNK2019: unresolved external symbol checksum referenced in function main"]

  - id: starved
    match: '^\s*(?:= note: )?(?P<message>collect2(?:\.exe)?: (?:fatal )?error: ld terminated with signal (?:7|9)\b.*|\S*ld(?:\.\w+)?: .*(?:[Mm]emory exhausted|out of memory).*|LLVM ERROR: out of memory)'
    category: resource
    title: The linker ran out of memory or disk
    advice: Signal 9 usually means memory, and signal 7 a full disk. Link fewer programs at once, or with less debug information.
    examples:
      match: ["collect2: fatal error: ld terminated with signal 9 [Killed]"]

  - id: crashed
    match: '^\s*(?:= note: )?(?P<message>collect2(?:\.exe)?: (?:fatal )?error: ld terminated with signal \d+\b.*)'
    category: crash
    title: The linker crashed
    unless: ['signal (?:7|9)\b']
    examples:
      match: ["collect2: fatal error: ld terminated with signal 11 [Segmentation fault]"]

  - id: reference
    role: frame
    match: '^\s*>>> referenced by \S+ \((?P<file>[^\s:]+):(?P<line>\d+)\)'
    examples:
      match: [">>> referenced by main.c:2 (src/main.c:2)"]

  - id: failed
    role: wrapper
    match: '^\s*(?:collect2(?:\.exe)?: (?:error: )?ld returned|\S+: error: linker command failed|ld: symbol\(s\) not found)'
    examples:
      match: ["collect2: error: ld returned 1 exit status"]

  - id: cannot-load
    match: '^\S+: (?P<message>error while loading shared libraries: .*|symbol lookup error: .*|(?:\S+ )?version `[\w.]+'' not found.*|Library not loaded: .*)'
    category: dependency
    title: A shared library is missing or too old
    examples:
      match: ["./store: error while loading shared libraries: libpq.so.5: cannot open shared object file"]
