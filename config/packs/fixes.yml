# Where a tool, or a project's own script, says what to run to put things right.
rules:
  - id: quoted
    role: fix
    match: '(?i:\b(?:run|running|try))(?: the command)?:? [`''"](?P<command>[\w./][\w./-]*(?: [^`''"]+|/[\w.-]+))[`''"](?: locally| first)?,? (?:to (?:automatically |auto-?)?(?:fix|apply|correct|(?:re-?)?format|(?:re-?)?generate|update|sync)|and (?:then )?(?:commit|push|check in|add))'
    unless: &in-passing ['(?i)\b(?:notice|deprecated|self-?update|upgrade pip|--force)\b|^\W*npm warn| (?:-g|--global) ']
    examples:
      match: ["Run 'mvn spotless:apply' to fix these violations.", "Please run `make generate` and commit the result"]
      no_match: ["npm notice Run `npm install -g npm@11.0.0` to update!", "Run `format` to fix."]

  - id: purpose-first
    role: fix
    match: '(?i:\b(?:to (?:fix|regenerate|reformat)[\w ]{0,30}|out of (?:date|sync)|not (?:up.to.date|formatted)|stale|outdated)[,.:;!]? (?:please |you can |try )?run(?:ning)?|\bplease run|\bfix (?:it |this |them )?(?:with|by running)):? [`''"](?P<command>[\w./][\w./-]*(?: [^`''"]+|/[\w.-]+))[`''"]'
    unless: *in-passing
    examples:
      match: ["To fix this, run `cargo xtask codegen`.", "docs are out of date. Please run 'hack/update-docs.sh'"]

  # Without quotes, only a known launcher tells a command from prose.
  - id: unquoted
    role: fix
    match: '(?i:\bplease run|\bto fix[\w ]{0,30},? run|(?:out of date|not formatted)[,.:;]? run):? (?P<command>(?:make|yarn|pnpm|npm|npx|cargo|go|just|bundle|uv|poetry|tox|mvn|\./[\w./-]*\w)(?: [\w:./=@-]*[\w/]){0,5}?)(?:[.,!]?$|[.,]? (?:and|to|locally|before|then|in)\b)'
    unless: *in-passing
    examples:
      match: ["Please run make fmt and commit the changes", "To fix, run: ./scripts/format.sh"]
      no_match: ["Please run the tests again"]
