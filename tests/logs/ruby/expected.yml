load-error.log:
  recorded: Ruby
  causes:
    - rule: ruby/cannot-load
      category: dependency
      message: cannot load such file -- ledger (LoadError)
      location: bin/load.rb:1

rake-task.log:
  recorded: Rake
  causes:
    - rule: ruby/task-failed
      category: runtime
      message: 'KeyError: key not found: "NL"'
      location: lib/tax.rb:4

rake-unknown.log:
  recorded: Rake
  causes:
    - rule: ruby/no-task
      category: configuration
      message: Don't know how to build task 'deploy' (See the list of available tasks with

syntax.log:
  recorded: Ruby
  causes:
    - rule: ruby/syntax-error
      category: build
      message: syntax error, unexpected end-of-input, expecting `end'
      location: bin/bad.rb:3

uncaught.log:
  recorded: Ruby
  causes:
    - rule: ruby/exception
      category: runtime
      message: 'key not found: "NL" (KeyError)'
      location: lib/tax.rb:4

missing-variable.log:
  recorded: Ruby, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; ruby a.rb`, framed as an Actions step
  causes:
    - rule: ruby/missing-variable
      category: configuration
      message: 'key not found: "API_KEY" (KeyError)'
      location: a.rb:2
