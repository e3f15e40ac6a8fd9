# gcc, clang, MSVC, nvcc and gfortran, their linters, and how C and C++ programs abort.
rules:
  - id: error
    match: '^\s*(?P<file>(?:\w:)?[^\s:]+\.(?:[chmCS]|cc|cpp|cxx|c\+\+|hh|hpp|hxx|mm|cuh?|hip|in[cl]|[it]pp|tcc|def|ino)):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<message>.+)'
    unless: [': error: -\[', '\[(?:-Wclang-format-violations|[a-z][\w.,-]+)\]$']
    before: 3
    category: build
    title: Compile error
    headlines:
      - '`{test}` failed: `{gist}`'
      - '{files} files do not compile'
      - '`{file}` does not compile'
    examples:
      match: ["src/conn.c:5:13: error: ‘struct conn’ has no member named ‘socket’", "a.c:4:9: error: unused ‘n’ [-Werror=unused-variable]"]
      no_match: ["src/conn.c:4:9: warning: unused variable ‘spare’ [-Wunused-variable]"]

  - id: library-error
    match: '^\s*(?P<file>/\S*include/[\w+./-]*/\w+):(?P<line>\d+):\d+: (?:fatal )?error: (?P<message>.+)'
    before: 3
    category: build
    title: Compile error
    examples:
      match: ["/usr/include/c++/12/variant:1450:7: error: static assertion failed"]

  # Where the error is in a library's template, the project's own line is the one that instantiated it.
  - id: instantiation
    role: frame
    match: '^\s*(?P<file>[^\s:]+):(?P<line>\d+):\d+: +(?:required from |note: in instantiation of )'
    examples:
      match: ["src/copy.cpp:6:18:   required from here", "src/copy.cpp:6:7: note: in instantiation of member function"]

  - id: msvc-error
    match: '^\s*(?:\d+>)?(?P<file>\w:[^:(]+|[^\s:(]+)\((?P<line>\d+)(?:,\d+)?\) ?: (?:fatal )?(?:error (?P<message>C\d+: .+?)|error: (?P<message>.+?))(?: \[\S+proj\])?$'
    unless: ['error: (?:in "|Expected|Value of|Failed|Actual function)', 'error C2220']
    category: build
    title: Compile error
    examples:
      match: ["D:\\a\\app\\app\\src\\conn.c(5,13): error C2039: 'socket': is not a member of 'conn'", 'src/sum.cu(9): error: identifier "n" is undefined']

  - id: msvc-warning-as-error
    match: '^\s*(?:\d+>)?(?P<file>\w:[^:(]+|[^\s:(]+)\((?P<line>\d+)(?:,\d+)?\) ?: error C2220'
    followed_by: ': warning (?P<message>C\d+: .+?)(?: \[\S+proj\])?$'
    category: build
    title: A warning counts as an error
    examples:
      match: ["a.c(4): error C2220: the following warning is treated as an error\na.c(4): warning C4101: 'n': unreferenced"]

  - id: fortran-error
    match: '^(?P<file>[^\s:]+\.[fF]\d*):(?P<line>\d+):\d+:$'
    followed_by: '^(?:Fatal )?Error: (?P<message>.+)'
    within: 4
    category: build
    title: Compile error
    examples:
      match: ["src/sum.f90:3:5:\n\n    3 | n = 1\n      | 1\nError: Symbol 'n' at (1) has no IMPLICIT type"]

  - id: driver-error
    match: '^\s*(?:(?:\S*(?:gcc|[gc]\+\+|clang|cc1|cc1plus)(?:-\d+)?(?:\.exe)?|cc): (?:fatal )?error|nvcc fatal +): (?P<message>.+)'
    unless: ['(?:linker|frontend) command failed', 'Killed', 'unable to execute command: (?:Segmentation|Abort|Bus error|Illegal)']
    category: build
    title: The compiler cannot run as it was called
    examples:
      match: ["gcc: error: unrecognized command-line option ‘-fsanitise=address’"]

  - id: killed
    match: '^\s*(?:\S+: (?:(?:fatal|internal compiler) error: Killed|error: unable to execute command: Killed|out of memory allocating)|virtual memory exhausted)'
    category: resource
    title: The compiler ran out of memory
    advice: Build with fewer parallel jobs, or on a larger runner.
    examples:
      match: ["c++: fatal error: Killed signal terminated program cc1plus"]

  - id: compiler-crashed
    match: '^\s*(?:cargo:warning=)?(?:(?:(?P<file>[^\s:]+):(?P<line>\d+):(?:\d+:)?|[\w./+-]+:) (?P<message>internal compiler error: .+)|\S+: error: (?P<message>(?:clang frontend command failed (?:due to signal|with exit code (?:70|13[2-69]))|unable to execute command: (?:Segmentation|Abort|Bus error|Illegal)).*)|.*fatal error (?P<message>C1001: .*))'
    unless: ['error: Killed']
    category: crash
    title: The compiler crashed
    examples:
      match: ["src/conn.c:5:1: internal compiler error: Segmentation fault", "g++: internal compiler error: Bus error signal terminated program cc1plus"]

  - id: lint
    match: '^\s*(?P<file>(?:\w:)?[^\s:]+\.(?:[chm]|cc|cpp|cxx|hh|hpp|hxx|mm|cuh?)):(?P<line>\d+):\d+: (?:error|style|performance|portability): (?P<message>.+ \[[a-z][\w.,-]+\])$'
    category: lint
    title: Static analysis found a fault
    examples:
      match: ["src/tidy.cpp:2:10: error: use nullptr [modernize-use-nullptr,-warnings-as-errors]"]

  - id: cpplint
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):  (?P<message>.+  \[\w+/[\w+]+\]) \[\d\]$'
    category: lint
    title: cpplint found a fault
    examples:
      match: ["src/conn.cc:4:  Missing space before {  [whitespace/braces] [5]"]

  - id: unformatted
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):\d+: error: (?P<message>code should be clang-formatted)'
    category: lint
    title: Files are not formatted
    advice: Run `clang-format -i` on them and commit the result.
    reproduce: clang-format --dry-run --Werror {file}
    examples:
      match: ["src/fmt.c:1:4: error: code should be clang-formatted [-Wclang-format-violations]"]

  - id: aside
    role: noise
    generic: true
    match: '^\s*(?:[^\s:]+\.(?:[chm]|cc|cpp|cxx|hpp|mm|cu):\d+:\d+: (?:warning|note): |\d+ warnings? generated\.)'
    examples:
      match: ["src/conn.c:4:9: warning: unused variable ‘spare’ [-Wunused-variable]"]

  - id: totals
    role: wrapper
    match: '^\s*(?:(?:\d+ warnings? and )?\d+ errors? (?:generated\.|detected in the compilation)|compilation terminated\.|cc1\w*: \w+ warnings being treated as errors|\d+ warnings? treated as errors?|fatal error: too many errors|error: command ''\S+'' failed with exit)'
    examples:
      match: ["1 warning and 2 errors generated.", "cc1: all warnings being treated as errors"]

  - id: assertion
    match: '^(?:\S+: (?P<file>[^\s:]+):(?P<line>\d+): .*: (?P<message>Assertion [`''‘].* failed\.)|(?P<message>Assertion failed: .*), file (?P<file>\S+), line (?P<line>\d+)\.?)$'
    category: crash
    title: An assertion aborted the program
    examples:
      match: ["store: src/as.c:3: main: Assertion `argc > 1' failed.", "Assertion failed: (n > 0), function main, file as.c, line 3."]

  - id: failed-check
    match: '^F\d{4,8} [\d:.]+ +\d+ (?P<file>[^\s:]+):(?P<line>\d+)\] (?P<message>.+)'
    category: crash
    title: A fatal check failed
    examples:
      match: ["F0501 10:00:01.120000  4242 tax.cc:7] Check failed: rate == 16 (19 vs. 16)"]

  - id: uncaught
    match: '^terminate called after throwing an instance of ''(?P<exception>.+)'''
    followed_by: '^\s+what\(\): +(?P<message>.+)'
    within: 2
    generic: true
    category: crash
    title: Nothing caught a `{exception}`
    examples:
      match: ["terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at"]

  - id: terminated
    match: '^(?:libc\+\+abi(?:\.dylib)?: terminating |terminate called without an active|pure virtual method called|\*\*\* (?:stack smashing|buffer overflow) detected|double free or corruption|(?:free|malloc|realloc|munmap_chunk)\(\): (?:invalid|corrupted|double free|unaligned))'
    category: crash
    title: The program aborted
    examples:
      match: ["free(): double free detected in tcache 2", "libc++abi: terminating due to uncaught exception of type int"]

  - id: fact-version
    role: fact
    category: build
    match: '^(?:(?P<compiler>gcc|g\+\+|cc) \(.*\)|(?:\w+ )?(?P<compiler>clang) version|-- The (?:C|CXX) compiler identification is (?P<compiler>\w+)) (?P<version>\d+\.[\d.]+)'
    name: "{compiler}"
    examples:
      match: ["gcc (Debian 12.2.0-14) 12.2.0", "-- The C compiler identification is GNU 12.2.0"]
