# TeX, LaTeX and latexmk.
rules:
  - id: error
    match: '^! (?P<message>.+)'
    followed_by: '^(?:l\.\d+|<\*>|<read |Type X to quit|See the \S+ (?:manual|package))'
    within: 12
    unless: ['^! +(?:Emergency stop|==> Fatal error)']
    generic: true
    category: build
    title: TeX cannot typeset the document
    examples:
      match: ["! Undefined control sequence.\nl.3 \\totl"]

  - id: error-at
    match: '^(?P<file>[^\s:]+\.(?:tex|sty|cls|dtx|ltx|bbl|aux)):(?P<line>\d+): (?P<message>[A-Z].+)'
    unless: ['Emergency stop']
    category: build
    title: TeX cannot typeset the document
    examples:
      match: ["./a.tex:3: Undefined control sequence."]

  - id: missing-package
    match: '^! (?P<message>LaTeX Error: File `(?P<name>\S+\.(?:sty|cls))'' not found)'
    category: dependency
    title: LaTeX cannot find `{name}`
    advice: Install the TeX package that has it.
    examples:
      match: ["! LaTeX Error: File `ledger.sty' not found."]

  - id: stopped
    role: wrapper
    match: '^(?:! +(?:Emergency stop|==> Fatal error)|Latexmk: Errors, |Collected error summary|No pages of output)'
    examples:
      match: ["! Emergency stop."]

  - id: bad-box
    role: noise
    match: '^(?:(?:Over|Under)full \\[hv]box|Transcript written on )'
    examples:
      match: ["Overfull \\hbox (1.2pt too wide) in paragraph at lines 3--4"]
