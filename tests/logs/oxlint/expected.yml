errors.log:
  recorded: oxlint 1.99, `oxlint -D correctness src`
  causes:
    - rule: eslint/oxlint
      category: lint
      message: 'eslint(no-unused-vars): Variable ''x'' is declared but never used. Unused variables should'
      location: src/tax.js:1
