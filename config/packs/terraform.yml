# Terraform, OpenTofu, Helm and kubectl.
rules:
  - id: error
    match: '^(?:│ )?Error: (?P<message>.*)'
    followed_by: '^│? +on (?P<file>\S+\.(?:tf|tfvars|hcl)) line (?P<line>\d+)'
    within: 6
    generic: true
    category: configuration
    title: Terraform error
    examples:
      match: ["│ Error: Unsupported argument\n│\n│   on main.tf line 2, in resource \"bucket\" \"logs\":"]

  - id: general-error
    match: '^│ Error: (?P<message>.*)'
    preceded_by: '^╷$'
    within: 1
    until: '^╵'
    generic: true
    category: configuration
    title: Terraform error
    examples:
      match: ["╷\n│ Error: Backend initialization required"]

  - id: state-lock
    match: '^(?:│ )?Error: (?P<message>Error (?:acquiring the state lock|locking state).*)'
    category: infrastructure
    title: Terraform's state is locked
    advice: Wait for the other run. If it died, release the lock with `terraform force-unlock`.
    examples:
      match: ["│ Error: Error acquiring the state lock"]

  - id: provider
    match: '^(?:│ )?Error: (?P<message>Failed to (?:query available provider|install provider|download module).*|Inconsistent dependency lock file|Unsupported Terraform Core version)'
    category: dependency
    title: Terraform cannot get what the configuration needs
    examples:
      match: ["│ Error: Failed to query available provider packages"]

  - id: unformatted
    match: '^--- old/(?P<file>\S+\.tf(?:vars)?)$'
    until: '^[^-+ @]'
    category: lint
    title: Files are not formatted
    advice: Run `terraform fmt -recursive` and commit the result.
    reproduce: terraform fmt -check -diff {file}
    examples:
      match: ["--- old/main.tf"]

  - id: cluster
    match: '^(?:Error: (?:INSTALLATION|UPGRADE) FAILED: |Error from server(?: \(\w+\))?: |error: (?:timed out waiting for the condition|error validating |deployment "\S+" exceeded its progress deadline))'
    unless: ['cluster unreachable|dial tcp']
    weight: hint
    category: configuration
    title: The cluster refused or did not finish a change
    examples:
      match: ["Error: UPGRADE FAILED: context deadline exceeded"]

  - id: template
    match: '^Error: (?:\w+ FAILED: )?(?:template: (?P<file>[^\s:]+):(?P<line>\d+):(?:\d+:)? |(?:parse|execution) error at \((?P<file>[^\s:]+):(?P<line>\d+)(?::\d+)?\): |YAML parse error on (?P<file>[^\s:]+): )(?P<message>.+)'
    category: configuration
    title: &template A chart's template cannot be rendered
    examples:
      match: ['Error: UPGRADE FAILED: parse error at (shop/templates/db.yaml:1): function "lowr" not defined']

  - id: template-trace
    match: '^Error: (?:\w+ FAILED: )?(?P<file>\S+/templates/[^\s:]+):(?P<line>\d+):\d+$'
    followed_by: '^    (?P<message>\S.*[^:])$'
    within: 12
    category: configuration
    title: *template
    examples:
      match: ["Error: shop/templates/db.yaml:1:13\n  executing \"db.yaml\" at <.Values.db.host>:\n    nil pointer evaluating interface {}.host"]

  - id: manifest
    match: '^(?:[Ee]rror: (?:error parsing \S+\.ya?ml: |accumulating resources: |resource mapping not found |unable to recognize "|values don''t meet the specifications|(?:found in Chart\.yaml|[Aa]n error occurred while checking for chart dependencies))|The \w+ "\S+" is invalid: )'
    category: configuration
    title: A manifest or chart is invalid
    examples:
      match: ['The Deployment "shop" is invalid: spec.replicas: Invalid value: -1']

  - id: chart
    match: '^\[ERROR\] (?P<message>\S*: .*)'
    preceded_by: '^==> Linting '
    within: 20
    category: lint
    title: '`helm lint` found problems'
    examples:
      match: ["==> Linting chart\n[ERROR] Chart.yaml: version is required"]

  - id: failed
    role: wrapper
    generic: true
    match: '^(?:Error: )?(?:Terraform|OpenTofu) exited with code \d'
    examples:
      match: ["Terraform exited with code 1."]
