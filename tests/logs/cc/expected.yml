assert.log:
  recorded: a C program
  causes:
    - rule: cc/assertion
      category: crash
      message: Assertion `argc > 1' failed.
      location: src/as.c:3

clang-format.log:
  recorded: clang-format
  causes:
    - rule: cc/unformatted
      category: lint
      message: code should be clang-formatted
      location: src/fmt.c:1
      reproduce: clang-format --dry-run --Werror src/fmt.c

clang-tidy.log:
  recorded: clang-tidy
  causes:
    - rule: cc/lint
      category: lint
      message: use nullptr [modernize-use-nullptr,-warnings-as-errors]
      location: src/tidy.cpp:2

clang-two-errors.log:
  recorded: clang
  causes:
    - rule: cc/error
      category: build
      message: use of undeclared identifier 'prise'
      location: src/cart.c:4

cppcheck.log:
  recorded: Cppcheck
  causes:
    - rule: cc/lint
      category: lint
      message: Array 'a[2]' accessed at index 2, which is out of bounds.
      location: src/oob.c:3

missing-header.log:
  recorded: gcc
  causes:
    - rule: cc/error
      category: build
      message: 'yaml5.h: No such file or directory'
      location: src/conn.c:1

missing-member.log:
  recorded: gcc
  causes:
    - rule: cc/error
      category: build
      message: ‘struct conn’ has no member named ‘socket’
      location: src/conn.c:5

template.log:
  recorded: gcc
  causes:
    - rule: cc/error
      category: build
      message: use of deleted function ‘std::unique_ptr<_Tp, _Dp>::unique_ptr(const
      location: src/copy.cpp:6

terminate.log:
  recorded: a C++ program
  causes:
    - rule: cc/uncaught
      category: crash
      message: 'vector::_M_range_check: __n (which is 2) >= this->size() (which is 0)'

werror.log:
  recorded: gcc
  causes:
    - rule: cc/error
      category: build
      message: unused variable ‘spare’ [-Werror=unused-variable]
      location: src/conn.c:4

cc1-crashed.log:
  recorded: gcc 12, with a cc1 that sends itself SIGSEGV
  causes:
    - rule: cc/compiler-crashed
      category: crash
      message: internal compiler error
ninja-progress.log:
  recorded: gcc 12.2.0, under ninja 1.11.1
  causes:
  - rule: cc/error
    location: z.c:1

behind-gutter.log:
  recorded: clack, GCC
  causes:
    - rule: cc/error
      category: build
      message: ‘total’ undeclared (first use in this function)
      location: src/till.c:1
