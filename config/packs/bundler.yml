# Bundler, RubyGems and Jekyll.
rules:
  - id: unresolved
    match: '^(?:Could not find (?:gem ''|compatible versions|\S+-\d\S*(?:, \S+)* in )|Bundler could not find compatible versions|Your bundle is locked to |Gem::(?:LoadError|ConflictError|MissingSpec\w*Error): |ERROR: +Could not find a valid gem )'
    category: dependency
    title: Bundler cannot resolve the gems
    examples:
      match: ["Could not find gem 'ledger (~> 2.0)' in locally installed gems.", "Could not find rake-13.0.6 in any of the sources"]

  - id: ruby-version
    match: '^\s*(?:Your Ruby version is .* but your Gemfile|(?:Gem::\w+: )?\S+ requires (?:[Rr]uby|RubyGems|rubygems) version)'
    category: dependency
    title: This Ruby's version does not fit
    examples:
      match: ["Your Ruby version is 3.1.2, but your Gemfile specified 2.7.1", "ledger-2.0 requires ruby version >= 3.2"]

  - id: bundler-version
    match: '(?P<message>(?:can''t find gem bundler|Could not find ''bundler'') .*)'
    category: dependency
    title: The lock file needs another Bundler
    advice: Install the version under `BUNDLED WITH` in `Gemfile.lock`.
    examples:
      match: ["can't find gem bundler (>= 0.a) with executable bundle (Gem::GemNotFoundException)"]

  - id: stale-lock
    match: '^(?:You are trying to install in deployment mode after changing|The (?:dependencies in your gemfile|gemspecs for path gems) changed|Your bundle only supports platforms)'
    category: dependency
    title: "`Gemfile.lock` is out of date"
    advice: Run `bundle lock`, with `--add-platform` for a new platform, and commit the result.
    examples:
      match: ["The dependencies in your gemfile changed, but the lockfile can't be updated because frozen mode is set"]

  - id: native-extension
    match: '^\s*(?:Gem::\S+: )?(?P<message>ERROR: Failed to build gem native extension\.)'
    category: dependency
    title: A gem's native extension does not build
    examples:
      match: ["Gem::Ext::BuildError: ERROR: Failed to build gem native extension."]

  - id: unreachable
    match: '^(?:Could not (?:fetch specs from|reach host) |Gem::RemoteFetcher::\w+: )'
    category: infrastructure
    title: Bundler cannot reach a gem server
    examples:
      match: ["Could not fetch specs from https://example.org/ due to underlying error"]

  - id: retrying
    role: noise
    match: '^Retrying (?:fetcher|download gem|dependency api)'
    examples:
      match: ["Retrying fetcher due to error (2/4): Bundler::HTTPError"]

  - id: bad-gemfile
    match: '^(?:\[!\] There was an error (?:parsing|while loading) |Could not locate Gemfile|bundler: command not found: )'
    category: configuration
    title: Bundler cannot run as it was called
    examples:
      match: ["Could not locate Gemfile or .bundle/ directory"]

  - id: install-failed
    role: wrapper
    match: '^(?:An error occurred while installing \S+ \(|Make sure that `gem install|ERROR: +Error installing \S+:$|Run `bundle install` to install)'
    examples:
      match: ["An error occurred while installing pg (1.5.4), and Bundler cannot continue."]

  - id: installed
    role: success
    match: '^Bundle complete! '
    examples:
      match: ["Bundle complete! 4 Gemfile dependencies, 12 gems now installed."]

  - id: advisory
    match: '^Name: (?P<gem>\S+)$'
    followed_by: '^(?P<message>(?:Advisory|CVE|GHSA): \S+)'
    within: 2
    category: dependency
    title: "`{gem}` has a known vulnerability"
    examples:
      match: ["Name: ledger\nVersion: 2.0.1\nCVE: CVE-2020-0001"]

  - id: no-such-ruby
    match: '^(?:Requested binary installation but no rubies are available|Required ruby-\S+ is not installed|rbenv: version .* is not installed)'
    category: configuration
    title: This version of Ruby is not available
    examples:
      match: ["Required ruby-9.9 is not installed."]

  - id: jekyll
    match: '^\s*(?P<message>(?:Liquid Exception|Conversion error|Dependency Error): .+)'
    category: build
    title: Jekyll cannot build the site
    examples:
      match: ["  Liquid Exception: Unknown tag 'note' in _posts/2026-01-05-prices.md"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^(?:Installing|Using) (?P<name>[a-z][\w.-]*) (?P<version>\d+\.\d[\w.]*)(?: \((?:was \S+|[\w-]+)\))*(?: with native extensions)?$'
    examples:
      match: ["Installing rake 13.2.1", "Using racc 1.8.1 (was 1.8.0)"]
      no_match: ["Using shop 1.4.0 from source at `.`"]
