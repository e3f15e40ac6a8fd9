# Workflow plumbing: common actions, tokens, permissions and secrets.
rules:
  - id: permission
    match: 'Resource not accessible by (?:integration|personal access token)'
    unless: ['(?i)\bwarn']
    category: configuration
    title: The job's token lacks a permission
    advice: Grant it under the workflow's `permissions`. In a pull request from a fork the token is read-only.
    examples:
      match: ["gh: Resource not accessible by integration (HTTP 403)"]

  - id: token
    match: '^(?:gh: (?:To use GitHub CLI in|Bad credentials)|(?:\w*Error(?: \[\w+\])?: |Unhandled error: \w+: |HTTP 401: )?Bad credentials|(?:Error: )?(?:Parameter token or opts\.auth is required|.*Unable to get ACTIONS_ID_TOKEN_REQUEST_\w+ env))'
    category: configuration
    title: The job has no valid token
    advice: Pass the token to the step. Pull requests from forks get no secrets.
    examples:
      match: ["gh: To use GitHub CLI in a GitHub Actions workflow, set the GH_TOKEN environment variable."]

  - id: missing-input
    match: '^(?:Unhandled error: )?(?:Error: )*(?P<message>Input required and not supplied: (?P<input>\S+))'
    category: configuration
    title: The input `{input}` is empty
    advice: If it comes from a secret, check that the secret exists. Pull requests from forks get no secrets.
    examples:
      match: ["##[error]Input required and not supplied: token"]

  - id: publishing
    match: '^(?:Trusted publishing exchange failure|\[[^\]]+\] \[semantic-release\] › [✘✖] +E(?:NO|INVALID)[A-Z]+ |npm (?:ERR!|error) .*[Cc]annot publish over)'
    category: configuration
    title: The release was refused
    examples:
      match: ["[10:00:00 AM] [semantic-release] › ✘  ENONPMTOKEN No npm token specified.", "##[error]Trusted publishing exchange failure:"]

  - id: api
    match: '^(?:GraphQL: .* \([\w.]+\)|HTTP 4\d\d: .* \(https://\S+\)|gh: .* \(HTTP 4\d\d\))$'
    generic: true
    weight: hint
    category: configuration
    title: GitHub refused a request
    examples:
      match: ["gh: Not Found (HTTP 404)"]

  - id: cloud-credentials
    match: '^(?:(?:\S+: |fatal error: )?Unable to locate credentials|(?:Error: )?(?:Credentials could not be loaded|Could not assume role with|google-github-actions/auth failed with|Login failed with Error)|The ssh-private-key argument is empty|An error occurred \((?:AccessDenied|ExpiredToken|InvalidClientTokenId|InvalidAccessKeyId)\w*\))'
    weight: hint
    category: configuration
    title: The job's cloud credentials are missing or refused
    advice: Check the secret or the role's trust policy. Pull requests from forks get no secrets.
    examples:
      match: ['Unable to locate credentials. You can configure credentials by running "aws configure".']

  - id: unknown-action
    match: '^(?:Error: )?(?:Unable to resolve action|Can''t find ''action\.yml''|Missing download info for |An action could not be found at the URI|This request has been automatically failed because it uses a deprecated|\S+ is not allowed to be used in )'
    category: configuration
    title: The workflow names an action that cannot be used
    examples:
      match: ["##[error]Unable to resolve action `actions/checkout@v99`, unable to find version `v99`"]

  - id: action-download
    match: '^(?:Error: )?Failed to (?:resolve action download info|download archive )'
    unless: ['(?i)unable to resolve|not found|blocked|forbidden']
    category: infrastructure
    admission: true
    title: GitHub did not deliver an action
    examples:
      match: ["##[error]Failed to resolve action download info."]

  - id: invalid
    match: '^(?:Error: )?(?:The (?:template|workflow) is not valid|Unable to process file command |Unable to process command ''::|Invalid format ''|\S+\.ya?ml \(Line: \d+, Col: \d+\): )'
    category: configuration
    title: The workflow is invalid
    examples:
      match: ["##[error]Unable to process file command 'output' successfully."]

  - id: tool-version
    match: '^(?:Error: )?(?:(?:The v|V)ersion .* (?:was )?not found|Unable to find (?:Node|Go) version|Could not find satisfied version for|No pnpm version is specified|Multiple versions of pnpm specified|Unknown version \S+ for \w+ on|The specified \w+ version file at)'
    category: configuration
    title: The version to set up is not available
    advice: Check it against this runner's system. In YAML, quote versions such as `"3.10"`.
    examples:
      match: ["##[error]The version '3.1' with architecture 'x64' was not found for Ubuntu 24.04."]

  - id: missing-tool
    match: '^(?:Error: )*Unable to locate executable file: (?P<program>[^\s.]+)'
    category: configuration
    title: The command `{program}` is not installed
    advice: Install it in an earlier step.
    examples:
      match: ["##[error]Unable to locate executable file: pnpm. Please verify either the file path exists"]

  - id: missing-path
    match: '^##\[error\](?:Dependencies lock file is not found|Some specified paths were not resolved|No file in \S+ matched to|No files were found with the provided path|Path Validation Error|An error occurred trying to start process .* with working directory)'
    category: configuration
    title: A path that the workflow names does not exist
    examples:
      match: ["##[error]No files were found with the provided path: dist/. No artifacts will be uploaded."]

  - id: artifact
    match: '^(?:Error: )?(?:Unable to (?:download artifact\(s\): Artifact not found|find an(?:y)? artifact)|Failed to CreateArtifact: .*(?:Conflict|quota))'
    category: configuration
    title: An artifact is missing or cannot be stored
    examples:
      match: ["##[error]Unable to download artifact(s): Artifact not found for name: dist"]
