# pip, and the tools that build, audit and upload packages.
rules:
  - id: no-version
    match: '^\s*(?:ERROR: )?(?P<message>Could not find (?:a version that|any downloads that) satisf\w+ the requirement (?P<requirement>\S+).*|error: Could not find suitable distribution for Requirement\.parse\(''(?P<requirement>[^'']+).*)'
    category: dependency
    title: pip finds no version of `{requirement}`
    advice: Check the name and the version, and that a release supports this job's Python and platform.
    examples:
      match: ["ERROR: Could not find a version that satisfies the requirement six==99 (from versions: 1.16.0)", "error: Could not find suitable distribution for Requirement.parse('money>=2')"]

  - id: index-unreachable
    match: '^\s*(?:WARNING: )?Retrying \(Retry\(total=0, .* after connection broken by (?P<message>.*)'
    followed_by: 'Could not (?:find a version|install packages|fetch URL)'
    within: 3
    category: infrastructure
    title: pip cannot reach the package index
    examples:
      match:
        - |
          WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'ReadTimeoutError()': /simple/six/
          ERROR: Could not find a version that satisfies the requirement six (from versions: none)

  - id: conflict
    match: '^\s*ERROR: (?P<message>Cannot install .* conflicting dependencies.*|Double requirement given.*)'
    category: dependency
    title: Requirements conflict
    advice: Loosen one of the requirements listed under "The conflict is caused by".
    examples:
      match: ["ERROR: Cannot install idna==2.0 and requests==2.31.0 because these package versions have conflicting dependencies."]

  - id: python-version
    match: '^\s*(?:ERROR: )?(?P<message>(?:Package ''\S+'' requires a different Python|\S+ requires Python ''.*'' but the running Python).*)'
    category: dependency
    title: A package does not support this Python
    examples:
      match: ["ERROR: Package 'shop' requires a different Python: 3.11.7 not in '>=3.13'"]

  - id: hash
    match: '^\s*(?:ERROR: )?(?:THESE PACKAGES DO NOT MATCH THE HASHES|In --require-hashes mode, all requirements|Hashes are required in --require-hashes)'
    category: dependency
    title: The requirements' hashes are wrong or missing
    examples:
      match: ["ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."]

  - id: bad-request
    match: '^\s*(?:ERROR: )?(?:Could not open requirements file|Invalid requirement: |\S+ is not a (?:valid editable requirement|supported wheel on this platform)|(?:file://\S+|Directory \S+) (?:does not appear to be a Python project|is not installable)|error: externally-managed-environment)'
    category: configuration
    title: pip cannot install what it was given
    examples:
      match: ["ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'dev.txt'"]

  - id: install-error
    match: '^\s*(?:ERROR: )?(?:Could not install packages due to an \w+|Cannot uninstall |HTTP error \d+ while getting)'
    generic: true
    category: dependency
    title: pip failed
    examples:
      match: ["ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: '/usr/lib'"]

  - id: setup-error
    match: '^\s*(?P<message>error in \S+ setup command: .*|error: (?:invalid command ''|Multiple top-level packages|package directory ''|Microsoft Visual C\+\+ \S+ or greater|can''t find Rust compiler).*|Error: pg_config executable not found.*)'
    category: dependency
    title: A package cannot be built
    examples:
      match: ["      error in shop setup command: use_2to3 is invalid."]

  - id: build-exception
    match: '^\s+(?:(?P<message>[\w.]*(?:Error|Exception): .*)|Caused by: (?P<message>.+))'
    followed_by: '^\s+\[end of output\]'
    within: 20
    unless: ['CalledProcessError|returned non-zero exit status']
    weight: hint
    category: dependency
    title: A package failed to build
    examples:
      match: ["      AttributeError: cython_sources\n      [end of output]"]

  - id: backend-exception
    match: '^(?P<message>[\w.]*(?:Error|Exception): .*)'
    followed_by: '^(?:ERROR Backend subprocess exited|\s*(?:×|error:) Failed to build `)'
    within: 8
    unless: ['CalledProcessError|ModuleNotFoundError']
    weight: hint
    category: build
    title: The package failed to build
    examples:
      match: ["OSError: Readme file does not exist: README.rst\n\nERROR Backend subprocess exited when trying to invoke build_sdist"]

  - id: build-failed
    role: symptom
    match: '^\s*(?:ERROR: )?(?:Failed building wheel for |× (?:Getting requirements|Preparing|Building|python setup\.py).* did not run successfully)'
    category: dependency
    title: A package failed to build
    examples:
      match: ["  ERROR: Failed building wheel for lxml"]

  - id: manifest
    match: '^lists of files in version control and sdist do not match'
    category: configuration
    title: The source distribution lacks files
    reproduce: check-manifest
    examples:
      match: ["lists of files in version control and sdist do not match!"]

  - id: audit
    match: '^Found \d+ known vulnerabilit'
    category: dependency
    title: A dependency has a known vulnerability
    examples:
      match: ["Found 2 known vulnerabilities in 1 package"]

  - id: upload
    match: '^(?:ERROR +)?(?P<message>HTTPError: 4\d\d .* (?:from|for url:) https://\S*(?:upload|legacy).*|`long_description` has syntax errors.*|InvalidDistribution: .*)'
    category: configuration
    title: The package cannot be published
    examples:
      match: ["ERROR    HTTPError: 400 Bad Request from https://upload.example.org/legacy/"]

  - id: failed
    role: wrapper
    match: '^\s*(?:error: (?:subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|failed-wheel-build|[Cc]ommand ''.*'' (?:failed with exit|returned non-zero))|(?:ERROR: )?(?:No matching distribution found|ResolutionImpossible|Failed to build [\w -]+$|Could not build wheels|Command errored out with exit status|Command ".*" failed with error code)|× (?:Encountered error while|Failed to build installable)|│ exit code: |ERROR Backend subprocess exited)'
    examples:
      match: ["  error: subprocess-exited-with-error", "ERROR: No matching distribution found for six==99"]

  - id: chatter
    role: noise
    match: '^\s*(?:ERROR: (?:pip''s dependency resolver does not currently|Ignored the following|\S+ \S+ has requirement )|note: This (?:error originates|is an issue with)|hint: See above|╰─> See above|\[notice\] |You (?:are using pip version|should consider upgrading)|DEPRECATION: |Requirement already satisfied)'
    examples:
      match: ["ERROR: pip's dependency resolver does not currently take into account all the packages that are installed."]

  - id: installed
    role: success
    match: '^Successfully installed '
    examples:
      match: ["Successfully installed six-1.16.0"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^Successfully installed (?P<packages>\S+-\d\S*(?: .+)?)$'
    examples:
      match: ["Successfully installed python-dateutil-2.8.2 six-1.16.0"]

  - id: fact-satisfied
    role: fact
    category: dependency
    match: '^Requirement already satisfied: (?P<name>[\w.-]+).* \((?P<version>\d[^\s()]*)\)$'
    examples:
      match: ["Requirement already satisfied: six>=1.5 in ./lib (from shop==1.4.0) (1.16.0)"]

  - id: fact-uninstalled
    role: fact
    category: dependency
    match: '^ +Successfully uninstalled (?P<name>\S+)-(?P<removed>\d\S*)$'
    examples:
      match: ["      Successfully uninstalled pip-23.2.1"]

  # pip gives a version after `from` only for what it was told to install, such as the folder it runs in.
  - id: fact-own-project
    role: fact
    category: dependency
    match: '^(?: +Building editable for (?P<project>\S+) |Processing (?:\S*/)?dist/(?P<project>[\w.]+)-\d|(?:Collecting|Requirement already satisfied:) .* \(from (?P<project>[\w.-]+)==[^\s>)]+\))'
    examples:
      match: ["  Building editable for shop (pyproject.toml): started", "Collecting six (from shop==1.4.0)", "Processing ./dist/shop-1.4.0.tar.gz"]
      no_match: ["Collecting six (from python-dateutil)"]
