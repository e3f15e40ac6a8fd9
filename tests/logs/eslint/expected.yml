errors.log:
  recorded: eslint 9.39, `eslint src`
  causes:
    - rule: eslint/error
      category: lint
      message: '''unused'' is assigned a value but never used  no-unused-vars'
      location: src/cart.js:1
      reproduce: npx eslint src/cart.js
      shows: ['''rate'' is assigned']

knip.log:
  recorded: knip 5.88, `knip`
  causes:
    - rule: eslint/knip
      category: lint
      message: Unused files (1)
      reproduce: npx knip

max-warnings.log:
  recorded: eslint 9.39, `eslint --max-warnings 0 src`
  causes:
    - rule: eslint/too-many-warnings
      category: lint
      message: Expected '===' and instead saw '=='  eqeqeq
      location: src/cart.js:1
      reproduce: npx eslint --max-warnings 0 src/cart.js

no-config.log:
  recorded: eslint 9.39, `eslint src`
  causes:
    - rule: eslint/configuration
      category: configuration
      message: ESLint couldn't find an eslint.config.(js|mjs|cjs) file.

warnings-only.log:
  recorded: eslint 9.39, `eslint src`
  causes: []

standard.log:
  recorded: standard 12.0, `standard`, framed as an Actions step
  causes:
    - rule: eslint/standard
      category: lint
      message: '''a'' is assigned a value but never used.'
      location: src/a.js:1
bad-rule.log:
  recorded: ESLint 10.17.0
  causes:
  - rule: eslint/configuration
    message: 'TypeError: Key "rules": Key "no-unusd-vars": Could not find "no-unusd-vars" in plugin "@".'
    location: null
    reproduce: npx eslint .

knip-dependency.log:
  recorded: Knip 5.88.1, `knip`
  causes:
    - rule: eslint/knip
      location: package.json:5
      whole_message: Unused dependencies (1)

ts-prune.log:
  recorded: ts-prune 0.10.3, `ts-prune --error`
  causes:
    - rule: unknown/best-guess
      location: src/tax.ts:2
      whole_message: src/tax.ts:2 - rate
