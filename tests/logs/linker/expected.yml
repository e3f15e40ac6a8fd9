duplicate.log:
  recorded: GNU ld
  causes:
    - rule: linker/duplicate
      category: build
      message: 'multiple definition of `main''; src/conn.o:conn.c:(.text+0x10): first defined'

lld-undefined.log:
  recorded: clang with lld
  causes:
    - rule: linker/undefined-symbol
      category: build
      message: 'undefined symbol: checksum'
      location: src/main.c:2

missing-library.log:
  recorded: GNU ld
  causes:
    - rule: linker/missing-library
      category: build
      message: 'cannot find -lpq5: No such file or directory'

undefined.log:
  recorded: GNU ld
  causes:
    - rule: linker/undefined
      category: build
      message: undefined reference to `checksum'

bus-error.log:
  recorded: cargo, `cargo build` with a linker that sends itself SIGBUS
  causes:
    - rule: linker/starved
      category: resource
      message: signal 7

killed.log:
  recorded: gcc 12, with a linker that sends itself SIGKILL
  causes:
    - rule: linker/starved
      category: resource
      message: signal 9
