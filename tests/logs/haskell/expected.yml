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
  recorded: HUnit's text runner, under Hugs
  causes:
    - rule: unknown/test-report
      category: test
      message: user error (no rate for FR)
      tests: ['1:french rate']
