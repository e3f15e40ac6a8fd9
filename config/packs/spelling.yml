# Spell checkers: codespell, typos, CSpell and misspell.
rules:
  - id: codespell
    match: '^(?:Error: )?(?P<file>[^\s:]+):(?P<line>\d+): (?P<message>\S+ ==> .*)'
    category: lint
    title: &title Words are misspelt
    reproduce: codespell {file}
    examples:
      match: ["./README.md:2: recieve ==> receive"]

  - id: typos
    match: '^error: (?P<message>`\S+` (?:should be `|is disallowed).*)'
    followed_by: '(?:-->|╭▸) (?P<file>[^\s:]+)(?::(?P<line>\d+))?'
    within: 1
    category: lint
    title: *title
    reproduce: typos {file}
    examples:
      match: ["error: `recieve` should be `receive`\n  --> ./README.md:2:4"]

  - id: cspell
    match: '^\s*(?P<file>[^\s:]+):(?P<line>\d+):\d+:? +(?:- )?(?P<message>(?:Unknown|Forbidden|Misspelled) word \(.*|"\S+" is a misspelling of .*)'
    category: lint
    title: *title
    advice: Correct them, or add them to the project's dictionary.
    examples:
      match: ["README.md:2:4 - Unknown word (recieve) fix: (receive)"]
