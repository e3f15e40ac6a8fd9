# yaml-language-server: $schema=whyred.schema.json
#
# Every key is optional. Copy what you need to .github/whyred.yml, and run `whyred check`.

rules:
  - id: stale-schema
    match: 'schema (?P<name>\S+) is out of date'
    category: configuration
    title: The {name} schema is stale
    advice: Run `make schemas` and commit the result.
    jobs: ["lint*"]
    examples:
      match: ["error: schema billing is out of date"]
      no_match: ["schema billing is up to date"]

  # A failure that you know of is folded until its issue closes or the date passes.
  - id: ddp-drift
    contains: Tensor-likes are not close
    followed_by: 'Greatest absolute difference: \S+e-05'
    within: 5
    tests: ["*test_ddp_*"]
    known: {issue: "https://github.com/acme/app/issues/12", until: 2027-03-01}
    examples:
      match:
        - |
          AssertionError: Tensor-likes are not close!
          Greatest absolute difference: 3.1e-05 at index (0, 3)

# `whyred rules` lists the built-in rules.
override:
  pytorch/gpu-leak: {category: resource, advice: Ask @acme/gpu.}
disable: [docker/pull-limit]

ignore:
  jobs: ["nightly *"]
  lines: ['Unable to locate credentials']

unstable:
  jobs: ["*unstable*"]

# Installed code that is this repository's own.
paths:
  "*/site-packages/torch/": torch/

redact: ['acme_[0-9a-f]{32}']

comment:
  when_green: shrink
  open_causes: 3
  footer: Stuck? Ask in [#ci](https://chat.example.org/ci).

skip:
  drafts: true
  labels: [no-whyred]
  authors: ["dependabot[bot]"]

# Needs the App's optional `actions: write` permission.
retry:
  categories: [infrastructure]
  flaky: true
  max_attempt: 2
