two-causes.log:
  recorded: bun 1.5, `bun test`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: undefined is not an object (evaluating ''rates[country].percent'')'
      location: src/tax.js:3
      tests: [tax > knows the Netherlands, tax > knows France]
      reproduce: bun test -t 'knows the Netherlands'
    - rule: bun/assertion
      category: test
      message: expect(received).toBe(expected)
      location: test/tax.test.js:8
      tests: [tax > rounding > rounds half up]
      reproduce: bun test -t 'rounds half up'
