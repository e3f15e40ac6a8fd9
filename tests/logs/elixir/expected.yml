compile.log:
  recorded: Mix
  causes:
    - rule: elixir/compile-error
      category: build
      message: undefined function sum/1 (expected Cart to define such a function or for it to
      location: lib/cart.ex:2

format.log:
  recorded: Mix
  causes:
    - rule: elixir/unformatted
      category: lint
      message: '** (Mix) mix format failed due to --check-formatted.'
      reproduce: mix format --check-formatted

run.log:
  recorded: Mix
  causes:
    - rule: elixir/exception
      category: runtime
      message: '** (KeyError) key "NL" not found in: %{"DE" => 19}'
      location: lib/till.ex:3

two-causes.log:
  recorded: Mix
  causes:
    - rule: elixir/assertion
      category: test
      message: Assertion with == failed
      location: test/till_test.exs:5
      tests: [knows the German rate]
      reproduce: mix test test/till_test.exs:4
    - rule: elixir/exception
      category: test
      message: '** (KeyError) key "NL" not found in: %{"DE" => 19}'
      location: lib/till.ex:3
      tests: [knows the Dutch rate]
      reproduce: mix test test/till_test.exs:3

warnings-as-errors.log:
  recorded: Mix
  causes:
    - rule: elixir/warning-as-error
      category: build
      message: variable "spare" is unused (if the variable is not meant to be used, prefix it
      location: lib/cart.ex:2

linked-process.log:
  recorded: Elixir 1.14
  causes:
    - rule: elixir/exception
      category: test
      message: '** (KeyError) key :de not found in: %{}'
      location: lib/shop.ex:2
      tests:
      - linked
      reproduce: mix test test/shop_test.exs:9
