busted.log:
  recorded: Busted
  causes:
    - rule: lua/test-error
      category: test
      message: Expected objects to be equal.
      location: spec/tax_spec.lua:3
      tests: [tax knows the German rate]
      reproduce: busted spec/tax_spec.lua
    - rule: lua/test-error
      category: test
      message: attempt to index local 't' (a nil value)
      location: spec/tax_spec.lua:5
      tests: [tax knows the Dutch rate]
      reproduce: busted spec/tax_spec.lua

luacheck.log:
  recorded: Luacheck
  causes:
    - rule: lua/luacheck
      category: lint
      message: unused variable 'spare'
      location: cart.lua:1
      reproduce: luacheck cart.lua

uncaught.log:
  recorded: Lua 5.4
  causes:
    - rule: lua/error
      category: runtime
      message: attempt to index a nil value (field 'rates')
      location: tax.lua:2

busted-gtest.log:
  recorded: busted 2.1, `busted -o gtest`
  causes:
    - rule: lua/test-error
      category: test
      message: Expected objects to be equal.
      location: spec/tax_spec.lua:3
      tests: [tax knows the German rate]
    - rule: lua/test-error
      category: test
      message: attempt to index local 'rates' (a nil value)
      location: spec/tax_spec.lua:7
      tests: [tax knows the French rate]
