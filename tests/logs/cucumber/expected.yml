step.log:
  recorded: Cucumber for Ruby
  causes:
    - rule: rspec/step-failed
      category: test
      message: the total is 6 (RuntimeError)
      location: features/step_definitions/s.rb:1
      tests: [Adding up prices]
      reproduce: cucumber features/cart.feature:2
