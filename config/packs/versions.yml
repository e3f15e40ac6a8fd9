# The terms by which whyred tells whether a version that moved bears on a failure. Each tool's pack has its facts.
rules:
  # Another file in which a project may choose a version.
  - id: pin-file
    role: term
    name: pin-file
    match: '(?i)(?:\.ya?ml|\.gemspec|\.csproj|\.props|\.toml|-version|constraints[\w.-]*\.txt|(?:^|/)(?:Pipfile|Makefile|noxfile\.py|tox\.ini|\.nvmrc|\.tool-versions|rust-toolchain)|Dockerfile[\w.-]*|(?:^|/)(?:\.?ci|docker|scripts?)/.*\.(?:sh|txt))$'
    examples:
      match: [".github/workflows/ci.yml", ".python-version", ".ci/docker/triton_version.txt"]
      no_match: ["src/version.py"]

  # The version of a package that was built from the commit under test.
  - id: own-version
    role: term
    name: own-version
    match: '\+(?:g|git\.?)[0-9a-f]{7}'
    examples:
      match: ["1.4.1.dev3+g3f2a1bc", "2.9.0a0+git3f2a1bc"]
      no_match: ["2.1.0+cu121"]

  # An error that a package's new major version brings about in its callers.
  - id: wrong-call
    role: term
    name: wrong-call
    match: 'unexpected keyword argument|positional arguments?\b|has no attribute|is not a (?:function|constructor)|undefined method|no method named|no field or method|(?:not enough|too many) arguments'
    unless: ['NoneType|for nil']
    examples:
      match: ["TypeError: Retry.__init__() got an unexpected keyword argument 'method_whitelist'"]
      no_match: ["AttributeError: 'NoneType' object has no attribute 'rate'"]

  # A tool refuses an option, as a new release does one that it has dropped.
  - id: refused-option
    role: term
    name: refused-option
    match: '(?i)(?:(?:unknown|invalid|unrecogni[sz]ed|unexpected|no such) (?:flag|option|argument)s?|but not defined):? +\W?-+(?:no-)?(?P<option>\w[\w-]*)'
    examples:
      match: ["unknown flag: --remove", "error: unexpected argument '--frozen' found"]
      no_match: ["OSError: [Errno 22] Invalid argument: 'rates.csv'"]

  # What else a package or a toolchain is called in a traceback or a command: the `alias`, or the words of `title`.
  # Its name comes in lower case, with hyphens for underscores.
  - {id: alias-affix, role: term, name: alias, match: '^(?:python3?-|py|lib)(?P<alias>[a-z][a-z-]{2,}?)(?:-dev|-binary)?$', examples: {match: [pyyaml, python-dateutil, libssl-dev]}}
  - {id: alias-suffix, role: term, name: alias, match: '^(?P<alias>[\w-]+?)-(?:binary|core|python|cpu|\d+)$', examples: {match: [psycopg2-binary, rspec-core, clang-format-18]}}
  - {id: alias-module, role: term, name: alias, match: '^[\w-]+\.[\w.-]+/(?:.*?/)??(?:go-)?(?P<alias>[\w-]+)(?:[./]v\d+)?$', examples: {match: [example.org/acme/tax/v2]}}
  - {id: alias-plugin, role: term, name: alias, match: '^@?(?:typescript-)?(?P<alias>eslint|flake8|pylint|rubocop|stylelint|prettier|jest|vitest|playwright|babel|biome|sphinx|mkdocs)(?:js)?(?:[/-]|$)', examples: {match: [eslint-plugin-vue, "@biomejs/biome", flake8-bugbear]}}
  - {id: alias-flake8, role: term, name: alias, match: '^(?:pyflakes|pycodestyle)$', title: flake8, examples: {match: [pyflakes]}}
  - {id: alias-pylint, role: term, name: alias, match: '^(?:astroid)$', title: pylint, examples: {match: [astroid]}}
  - {id: alias-mypy, role: term, name: alias, match: '^(?:types-.+|.+-stubs)$', title: mypy pyright, examples: {match: [types-requests]}}
  - {id: alias-tsc, role: term, name: alias, match: '^(?:typescript|@types/.+)$', title: tsc vue-tsc, examples: {match: [typescript]}}
  - {id: alias-sphinx, role: term, name: alias, match: '^(?:sphinx|docutils)$', title: sphinx sphinx-build, examples: {match: [docutils]}}
  - {id: alias-pillow, role: term, name: alias, match: '^(?:pillow)$', title: pil, examples: {match: [pillow]}}
  - {id: alias-bs4, role: term, name: alias, match: '^(?:beautifulsoup4)$', title: bs4, examples: {match: [beautifulsoup4]}}
  - {id: alias-sklearn, role: term, name: alias, match: '^(?:scikit-learn)$', title: sklearn, examples: {match: [scikit-learn]}}
  - {id: alias-cv2, role: term, name: alias, match: '^(?:opencv-python.*)$', title: cv2, examples: {match: [opencv-python]}}
  - {id: alias-attrs, role: term, name: alias, match: '^(?:attrs)$', title: attr, examples: {match: [attrs]}}
  - {id: alias-setuptools, role: term, name: alias, match: '^(?:setuptools)$', title: pkg-resources distutils, examples: {match: [setuptools]}}
  - {id: alias-python, role: term, name: alias, match: '^(?:python)$', title: pytest unittest, examples: {match: [python]}}
  - {id: alias-node, role: term, name: alias, match: '^(?:node\.js)$', title: node jest mocha vitest, examples: {match: [node.js]}}
  - {id: alias-rust, role: term, name: alias, match: '^(?:rust)$', title: cargo rustc, examples: {match: [rust]}}
  - {id: alias-java, role: term, name: alias, match: '^(?:java)$', title: javac maven gradle, examples: {match: [java]}}
  - {id: alias-ruby, role: term, name: alias, match: '^(?:ruby)$', title: rspec minitest, examples: {match: [ruby]}}
  - {id: alias-cc, role: term, name: alias, match: '^(?:(?:gcc|g\+\+|gnu|(?:apple)?clang)(?:-\d+)?)$', title: cc, examples: {match: [gcc]}}
