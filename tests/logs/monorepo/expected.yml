nx-tsc.log:
  recorded: nx 24.1, `nx run-many -t build --output-style=stream`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: packages/web/src/order.ts:2

turbo-jest.log:
  recorded: turbo 2.11, `turbo run test`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: packages/web/src/tax.js:3
      tests: [tax › knows the Netherlands, tax › knows France]
      reproduce: cd packages/web && npx jest test/tax.test.js -t 'knows the Netherlands' -i
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected) // Object.is equality
      location: packages/web/test/tax.test.js:7
      tests: [tax › rounding › rounds half up]
      reproduce: cd packages/web && npx jest test/tax.test.js -t 'rounds half up' -i

turbo-tsc.log:
  recorded: turbo 2.11, `turbo run build`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: packages/web/src/order.ts:2
yarn-workspaces.log:
  recorded: Yarn 1.22
  causes:
  - rule: tsc/error
    message: 'error TS2322: Type ''string'' is not assignable to type ''number''.'
    location: packages/web/src/index.ts:1
    reproduce: cd packages/web && npx tsc
npm-prefix.log:
  recorded: npm 11.19
  causes:
  - rule: tsc/error
    message: 'error TS2322: Type ''string'' is not assignable to type ''number''.'
    location: web/src/index.ts:1
    reproduce: npm --prefix web run build
