heap-overflow.log:
  recorded: gcc's sanitizers
  causes:
    - rule: sanitizer/memory
      category: crash
      message: 'AddressSanitizer: heap-buffer-overflow'
      location: src/use.c:3

leak.log:
  recorded: gcc's sanitizers
  causes:
    - rule: sanitizer/memory
      category: crash
      message: 'LeakSanitizer: detected memory leaks'
      location: src/use.c:6

overflow.log:
  recorded: gcc's sanitizers
  causes:
    - rule: sanitizer/undefined-behaviour
      category: crash
      message: 'signed integer overflow: 65536 * 65536 cannot be represented in type ''int'''
      location: src/ub.c:2

race.log:
  recorded: gcc's sanitizers
  causes:
    - rule: sanitizer/memory
      category: crash
      message: 'ThreadSanitizer: data race'
      location: src/race.c:4

under-pytest.log:
  recorded: pytest, running a program built with `gcc -fsanitize=address`
  causes:
    - rule: sanitizer/memory
      category: crash
      message: heap-use-after-free
      location: scan.c:3
under-node-test.log:
  recorded: gcc 12, Node.js 20
  causes:
  - rule: sanitizer/memory
    message: 'AddressSanitizer: heap-buffer-overflow'
    location: last.c:4
    reproduce: node --test test/
  - rule: tap/error
    message: 1 == 0
    location: test/cli.test.js:5
    tests:
    - exits well
    reproduce: node --test test/
