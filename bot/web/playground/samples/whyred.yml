rules:
  - id: stale-schema
    match: 'schema (?P<name>\S+) is out of date'
    category: configuration
    title: The {name} schema is stale
    advice: Run `make schemas` and commit the result.
    examples:
      match: [schema billing is out of date]
      no_match: [schema billing is up to date]
