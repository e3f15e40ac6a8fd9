missing-gem.log:
  recorded: Bundler
  causes:
    - rule: bundler/unresolved
      category: dependency
      message: Could not find gem 'ledger (~> 2.0)' in locally installed gems.

ruby-version.log:
  recorded: Bundler
  causes:
    - rule: bundler/ruby-version
      category: dependency
      message: Your Ruby version is 3.1.2, but your Gemfile specified 2.7.1

unreachable.log:
  recorded: Bundler
  causes:
    - rule: bundler/unreachable
      category: infrastructure
      message: Could not fetch specs from http://127.0.0.1:59981/ due to underlying error
