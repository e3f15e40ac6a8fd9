ninja-compile.log:
  recorded: ninja
  causes:
    - rule: cc/error
      category: build
      message: ‘total’ undeclared (first use in this function)
      location: src/gone.c:2

ninja-missing.log:
  recorded: ninja
  causes:
    - rule: make/ninja-error
      category: build
      message: '''/home/runner/work/store/store/src/gone.c'', needed by'

no-rule.log:
  recorded: GNU make
  causes:
    - rule: make/no-rule
      category: build
      message: No rule to make target 'dist'.

separator.log:
  recorded: GNU make
  causes:
    - rule: make/bad-makefile
      category: configuration
      message: missing separator.
      location: Makefile:2

segfault.log:
  recorded: GNU Make 4.3 and gcc 12
  causes:
    - rule: make/recipe-crashed

aborted.log:
  recorded: GNU Make 4.3 and gcc 12
  causes:
    - rule: cc/assertion
