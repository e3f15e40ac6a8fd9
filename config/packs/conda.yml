# conda, mamba and micromamba.
rules:
  - id: unsolvable
    match: '^(?:(?:error +libmamba )?Could not solve for environment specs|(?:LibMamba)?UnsatisfiableError:|PackagesNotFoundError: |ResolvePackageNotFound:|Encountered problems while solving:)'
    category: dependency
    title: The conda environment cannot be solved
    examples:
      match: ["PackagesNotFoundError: The following packages are not available from current channels:"]

  - id: download
    match: '^(?:CondaHTTPError: HTTP (?:000|5\d\d|429)|CondaSSLError: |critical libmamba (?:Download error|Multiple errors occur))'
    category: infrastructure
    title: conda cannot reach a channel
    examples:
      match: ["CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://packages.example.org/repodata.json>"]

  - id: channel-refused
    match: '^CondaHTTPError: HTTP 40\d'
    category: dependency
    title: A conda channel refused the request
    examples:
      match: ["CondaHTTPError: HTTP 403 FORBIDDEN for url <https://packages.example.org/repodata.json>"]

  - id: environment
    match: '^(?:Environment(?:Name|Location|File)NotFound: |CondaToSNonInteractiveError: |CondaError: Run ''conda init''|CommandNotFoundError: Your shell)'
    category: configuration
    title: conda is not set up as the job expects
    examples:
      match: ["EnvironmentNameNotFound: Could not find conda environment: shop"]

  - id: failed
    role: wrapper
    match: '^(?:critical libmamba Could not solve|CondaEnvException: Pip failed|ERROR conda\.cli\.main_run)'
    examples:
      match: ["CondaEnvException: Pip failed"]

  - id: retrying
    role: noise
    match: '^Solving environment: .*(?:Retrying with|will retry with)'
    examples:
      match: ["Solving environment: failed with initial frozen solve. Retrying with flexible solve."]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^  (?P<name>[\w.-]+) +\S+/(?:noarch|\w+-\w+)::\S+-(?P<version>[^\s-]+)-[^\s-]+$'
    examples:
      match: ["  libzlib            conda-forge/linux-64::libzlib-1.3.1-hb9d3cd8_2"]

  # mamba and micromamba.
  - id: fact-linked
    role: fact
    category: dependency
    match: '^Linking (?P<name>[\w.-]+)-(?P<version>\d[^\s-]*)-[^\s-]+$'
    examples:
      match: ["Linking ca-certificates-2025.1.31-hbcca054_0"]
