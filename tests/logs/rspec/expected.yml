load-error.log:
  recorded: RSpec
  causes:
    - rule: ruby/cannot-load
      category: dependency
      message: cannot load such file -- ledger
      location: spec/ledger_spec.rb:1

matchers.log:
  recorded: RSpec
  causes:
    - rule: rspec/expectation
      category: test
      message: expected [1, 2] to include 3
      location: spec/cart_spec.rb:2
      tests: [Cart holds the item]
      reproduce: rspec ./spec/cart_spec.rb:2
    - rule: rspec/expectation
      category: test
      message: (Double "till").charge(*(any args))
      location: spec/cart_spec.rb:5
      tests: [Cart charges once]
      reproduce: rspec ./spec/cart_spec.rb:3

passing.log:
  recorded: RSpec
  causes: []

two-causes.log:
  recorded: RSpec
  causes:
    - rule: rspec/exception
      category: test
      message: 'key not found: "NL"'
      location: lib/tax.rb:4
      tests: [Tax knows the Dutch rate, Tax taxes Dutch orders]
      reproduce: rspec ./spec/tax_spec.rb:3
    - rule: rspec/expectation
      category: test
      message: 'expected: 16'
      location: spec/tax_spec.rb:6
      tests: [Tax knows the German rate]
      reproduce: rspec ./spec/tax_spec.rb:5

syntax-error.log:
  recorded: RSpec 3.12
  causes:
    - rule: ruby/syntax-error
      category: build
      message: syntax error, unexpected `end', expecting ')'
      location: lib/bad.rb:2

unknown-constant.log:
  recorded: RSpec 3, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; rspec`, framed as an Actions step
  causes:
    - rule: rspec/outside-examples
      category: test
      message: uninitialized constant Cart
      location: spec/a_spec.rb:1
