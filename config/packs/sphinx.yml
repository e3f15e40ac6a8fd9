# Sphinx and MkDocs. Their warnings count only where the build says that it treats them as errors.
rules:
  # A line in a docstring counts from that docstring's start, so it is not the file's.
  - id: warning
    match: '^(?:(?P<file>[^\s:]+):(?:docstring of \S+?:|(?P<line>\d+):)?:? )?(?P<message>(?:WARNING|ERROR|CRITICAL): .*)'
    unless: ['^(?:WARNING|ERROR): (?:You are using pip|Running pip|pip''s|Retrying|The (?:script|directory))']
    followed_by: '^build finished with problems'
    within: 500
    category: build
    title: The documentation has warnings
    examples:
      match: ["/app/docs/index.rst:4: WARNING: undefined label: 'install'\nbuild finished with problems, 1 warning."]
      no_match: ["/app/docs/index.rst:4: WARNING: undefined label: 'install'\nbuild succeeded, 1 warning."]

  - id: fatal
    match: '^(?:Warning, treated as error|(?:Extension|Configuration|Theme|Sphinx|Application|Notebook) error(?: \(.*\))?):$'
    followed_by: '^(?P<message>(?:(?P<file>[^\s:]+):(?P<line>\d+):)?\S.*)'
    within: 2
    category: build
    title: Sphinx failed
    examples:
      match: ["Warning, treated as error:\n/app/docs/index.rst:4:undefined label: install"]

  - id: exception
    match: '^\s*sphinx\.errors\.(?P<message>\w+: .*)'
    category: build
    title: Sphinx failed
    examples:
      match: ["    sphinx.errors.ExtensionError: Could not import extension shop_theme"]

  - id: broken-link
    match: '^\(\s*\S+: line +\d+\) broken +\S'
    category: lint
    title: A link is broken
    examples:
      match: ["(           index: line   12) broken    https://example.org/guide - 404 Client Error"]

  - id: mkdocs
    match: '^(?:WARNING|ERROR) +- +(?P<message>.*)'
    followed_by: '^Aborted with \d+ (?:configuration )?warnings? in .?strict'
    within: 200
    category: build
    title: The documentation has warnings
    reproduce: mkdocs build --strict
    examples:
      match: ["WARNING -  Doc file 'index.md' contains a link 'a.md', but the target is not found.\nAborted with 1 warnings in strict mode!"]

  - id: mkdocs-error
    match: '^ERROR +- +(?P<message>.*)'
    unless: &heading ['Error reading page \S+:$']
    followed_by: '^Aborted with (?:a BuildError|a configuration error|\d+ [Cc]onfiguration)'
    within: 200
    category: build
    title: MkDocs cannot build the documentation
    reproduce: mkdocs build
    examples:
      match: ["ERROR   -  Config value 'theme': Unrecognised theme name\nAborted with a configuration error!"]

  # The last line goes to standard output and the errors do not, so it may come first.
  - id: mkdocs-error-after-abort
    match: '^ERROR +- +(?P<message>.*)'
    unless: *heading
    preceded_by: '^Aborted with (?:a BuildError|a configuration error|\d+ [Cc]onfiguration)'
    within: 200
    category: build
    title: MkDocs cannot build the documentation
    reproduce: mkdocs build
    examples:
      match: ["Aborted with a BuildError!\nERROR   -  Could not collect 'shop.tax'"]

  - id: failed
    role: wrapper
    match: '^(?:build finished with problems|Aborted with \d+ warnings? in strict)'
    examples:
      match: ["build finished with problems, 1 warning."]

  - id: built
    role: success
    match: '^build succeeded(?:, \d+ warnings?)?\.$'
    examples:
      match: ["build succeeded, 1 warning."]
