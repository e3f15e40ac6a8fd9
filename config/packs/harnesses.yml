# Paths of a project's own test helpers. An assertion that fails in one is placed at the test that called it.
rules:
  - id: helpers
    role: harness
    match: '(?:^|/)(?:tests?|testing|spec|__tests__)/(?:.*/)?(?:_?(?:test[_-]?)?(?:lib|helpers?|support|utils?|common|harness|framework))(?:/|\.\w+$)|(?:^|/)(?:conftest|(?:test|spec)[_-]helpers?|harness)\.\w+$'
    unless: ['/test_\w+\.py$|[._](?:test|spec)\.\w+$']
    examples:
      match: ["tests/lib/__init__.py", "spec/support/api.rb", "test/helpers.js", "conftest.py"]
      no_match: ["tests/lib/test_tax.py", "src/utils/tax.js"]
