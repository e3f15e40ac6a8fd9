actionlint.log:
  recorded: actionlint 1.7, `actionlint`
  causes:
    - rule: linters/workflow
      category: lint
      message: property "os" is not defined in object type {} [expression]
      location: .github/workflows/ci.yml:6
      reproduce: actionlint .github/workflows/ci.yml

yamllint-parsable.log:
  recorded: yamllint 1.38, `yamllint -f parsable .`
  causes:
    - rule: linters/yaml-one-line
      category: lint
      message: duplication of key "a" in mapping (key-duplicates)
      location: ci.yml:3
      reproduce: yamllint ci.yml

yamllint.log:
  recorded: yamllint 1.38, `yamllint -f standard .`
  causes:
    - rule: linters/yaml
      category: lint
      message: duplication of key "a" in mapping  (key-duplicates)
      location: ci.yml:3
      reproduce: yamllint ci.yml

zizmor.log:
  recorded: zizmor 1.33, `zizmor --offline --no-progress .github/workflows/ci.yml`
  causes:
    - rule: linters/zizmor
      category: lint
      message: 'error[unpinned-uses]: unpinned action reference'
      location: .github/workflows/ci.yml:7
      reproduce: zizmor .github/workflows/ci.yml
sqlfluff.log:
  recorded: SQLFluff 4.5.0
  causes:
  - rule: linters/sqlfluff
    message: CP01 | Keywords must be consistently upper case.
    location: queries/orders.sql:1
    reproduce: sqlfluff lint --dialect ansi queries
