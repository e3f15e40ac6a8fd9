compile.log:
  recorded: GHC
  causes:
    - rule: haskell/compile-error
      category: build
      message: Couldn't match type ‘[Char]’ with ‘Int’
      location: src/Main.hs:2

hlint.log:
  recorded: HLint
  causes:
    - rule: haskell/hlint
      category: lint
      message: Redundant map
      location: src/Main.hs:3

hspec.log:
  recorded: Hspec
  causes:
    - rule: haskell/hspec-report
      category: test
      message: 'expected: 16'
      location: test/Spec.hs:3
      tests: [Tax knows the German rate]

tasty.log:
  recorded: Tasty
  causes:
    - rule: haskell/tasty-assertion
      category: test
      message: 'expected: 16'
      location: test/T.hs:3
      tests: [knows the German rate]

werror.log:
  recorded: GHC
  causes:
    - rule: haskell/compile-error
      category: build
      message: The import of ‘Data.List’ is redundant
      location: src/Main.hs:1

hunit.log:
  recorded: GHC 9.0 with HUnit's text runner
  causes:
    - rule: unknown/test-report
      category: test
      message: 'expected: 16'
      location: Tax.hs:3
      tests: ['0:german rate']
    - rule: haskell/hunit-report
      category: test
      message: no rate for FR
      location: Tax.hs:3
      tests: ['2:french rate']

test-framework.log:
  recorded: GHC 9.0 with test-framework and HUnit
  causes:
    - rule: unknown/test-report
      category: test
      message: 'expected: 16'
      tests: [german]
