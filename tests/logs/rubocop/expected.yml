offences.log:
  recorded: RuboCop
  causes:
    - rule: rubocop/offence
      category: lint
      message: 'Lint/UselessAssignment: Useless assignment to variable - spare.'
      location: lib/cart.rb:4
      reproduce: bundle exec rubocop lib/cart.rb
