filecheck.log:
  recorded: lit 23.1.8, `lit -v`, with FileCheck 14
  causes:
    - rule: cpp-tests/lit-error
      category: test
      message: 'CHECK: expected string not found in input'
      location: tax.test:2
      tests: ['Store :: tax.test']
