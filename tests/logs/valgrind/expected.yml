invalid-read.log:
  recorded: Valgrind 3.19.0
  causes:
    - rule: sanitizer/valgrind
      category: crash
      message: Invalid read of size 4
      location: use.c:3

leak.log:
  recorded: Valgrind 3.19.0
  causes:
    - rule: sanitizer/valgrind
      category: crash
      message: 40 bytes in 1 blocks are definitely lost in loss record 1 of 1
      location: leak.c:4
