check.log:
  recorded: deno 2.8, `deno check a.ts`
  causes:
    - rule: deno/type-error
      category: build
      message: 'TS2322 [ERROR]: Type ''string'' is not assignable to type ''number''.'
      location: a.ts:1

fmt.log:
  recorded: deno 2.8, `deno fmt --check`
  causes:
    - rule: deno/unformatted
      category: lint
      message: 'from /home/runner/work/shop/shop/a.ts:'
      location: a.ts

lint.log:
  recorded: deno 2.8, `deno lint`
  causes:
    - rule: deno/lint
      category: lint
      message: 'error[no-unused-vars]: `n` is never used'
      location: a.ts:1
      reproduce: deno lint a.ts

test.log:
  recorded: deno 2.8, `deno test`
  causes:
    - rule: deno/report
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [knows France]
      reproduce: deno test ./tax_test.js --filter 'knows France'
