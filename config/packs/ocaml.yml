# The OCaml compiler, alone or under dune.
rules:
  - id: compile-error
    match: '^File "(?P<file>[^"]+)", lines? (?P<line>\d+)[\d-]*, characters [\d-]+:$'
    followed_by: '^Error(?: \(.*?\))?: (?P<message>.+)'
    within: 12
    category: build
    title: Compile error
    examples:
      match: ["File \"bin/main.ml\", line 1, characters 18-23:\nError: Unbound value rat"]
