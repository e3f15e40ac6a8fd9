# What Windows does to a tool's output.
rules:
  # Windows PowerShell 5 makes an error of its own from the first line that a program writes to standard error. The
  # record is taken out, from `preceded_by` to `contains`. The line itself may be wrapped, and goes on up to `until`.
  - id: error-record
    role: term
    name: error-record
    contains: 'FullyQualifiedErrorId : NativeCommandError'
    preceded_by: '^(?P<time>(?:\S+Z )?)(?:##\[error\])?[\w.\\-]+ : (?P<message>.*)'
    until: '(?:\S+Z )?At .* char:\d+'
    examples:
      match: ["python : no\nAt line:1 char:1\n    + FullyQualifiedErrorId : NativeCommandError"]

  # PowerShell reads a tool's UTF-8 in the console's code page, 437 or 850, and saves that. Each symbol that a rule
  # uses is listed as a `title`, with its spellings.
  - {<<: &symbol {role: term, name: garbled-symbol}, id: u00b7, title: '·', match: '┬╖|┬À', examples: {match: ['┬╖']}}
  - {<<: *symbol, id: u00bb, title: '»', match: '┬╗', examples: {match: ['┬╗']}}
  - {<<: *symbol, id: u00d7, title: '×', match: '├ù', examples: {match: ['├ù']}}
  - {<<: *symbol, id: u2009, title: "\u2009", match: 'ΓÇë|ÔÇë', examples: {match: ['ΓÇë']}}
  - {<<: *symbol, id: u2018, title: '‘', match: 'ΓÇÿ|ÔÇÿ', examples: {match: ['ΓÇÿ']}}
  - {<<: *symbol, id: u2019, title: '’', match: 'ΓÇÖ|ÔÇÖ', examples: {match: ['ΓÇÖ']}}
  - {<<: *symbol, id: u2022, title: '•', match: 'ΓÇó|ÔÇó', examples: {match: ['ΓÇó']}}
  - {<<: *symbol, id: u2024, title: "\u2024", match: 'ΓÇñ|ÔÇñ', examples: {match: ['ΓÇñ']}}
  - {<<: *symbol, id: u2026, title: '…', match: 'ΓÇª|ÔÇª', examples: {match: ['ΓÇª']}}
  - {<<: *symbol, id: u203a, title: '›', match: 'ΓÇ║|ÔÇ║', examples: {match: ['ΓÇ║']}}
  - {<<: *symbol, id: u2139, title: 'ℹ', match: 'Γä╣|Ôä╣', examples: {match: ['Γä╣']}}
  - {<<: *symbol, id: u2192, title: '→', match: 'ΓåÆ|ÔåÆ', examples: {match: ['ΓåÆ']}}
  - {<<: *symbol, id: u221a, title: '√', match: 'ΓêÜ|ÔêÜ', examples: {match: ['ΓêÜ']}}
  - {<<: *symbol, id: u23af, title: '⎯', match: 'ΓÄ»|ÔÄ»', examples: {match: ['ΓÄ»']}}
  - {<<: *symbol, id: u2500, title: '─', match: 'ΓöÇ|ÔöÇ', examples: {match: ['ΓöÇ']}}
  - {<<: *symbol, id: u2501, title: '━', match: 'Γöü|Ôöü', examples: {match: ['Γöü']}}
  - {<<: *symbol, id: u2502, title: '│', match: 'Γöé|Ôöé', examples: {match: ['Γöé']}}
  - {<<: *symbol, id: u2503, title: '┃', match: 'Γöâ|Ôöâ', examples: {match: ['Γöâ']}}
  - {<<: *symbol, id: u2508, title: '┈', match: 'Γöê|Ôöê', examples: {match: ['Γöê']}}
  - {<<: *symbol, id: u250c, title: '┌', match: 'Γöî|Ôöî', examples: {match: ['Γöî']}}
  - {<<: *symbol, id: u2514, title: '└', match: 'Γöö|Ôöö', examples: {match: ['Γöö']}}
  - {<<: *symbol, id: u251c, title: '├', match: 'Γö£|Ôö£', examples: {match: ['Γö£']}}
  - {<<: *symbol, id: u252c, title: '┬', match: 'Γö¼|Ôö¼', examples: {match: ['Γö¼']}}
  - {<<: *symbol, id: u2524, title: '┤', match: 'Γöñ|Ôöñ', examples: {match: ['Γöñ']}}
  - {<<: *symbol, id: u253c, title: '┼', match: 'Γö╝|Ôö╝', examples: {match: ['Γö╝']}}
  - {<<: *symbol, id: u256d, title: '╭', match: 'Γò¡|Ôò¡', examples: {match: ['Γò¡']}}
  - {<<: *symbol, id: u256e, title: '╮', match: 'Γò«|Ôò«', examples: {match: ['Γò«']}}
  - {<<: *symbol, id: u2570, title: '╰', match: 'Γò░|Ôò░', examples: {match: ['Γò░']}}
  - {<<: *symbol, id: u2575, title: '╵', match: 'Γò╡|ÔòÁ', examples: {match: ['Γò╡']}}
  - {<<: *symbol, id: u2577, title: '╷', match: 'Γò╖|ÔòÀ', examples: {match: ['Γò╖']}}
  - {<<: *symbol, id: u25b6, title: '▶', match: 'Γû╢|ÔûÂ', examples: {match: ['Γû╢']}}
  - {<<: *symbol, id: u25b8, title: '▸', match: 'Γû╕|Ôû©', examples: {match: ['Γû╕']}}
  - {<<: *symbol, id: u25cb, title: '○', match: 'Γùï|Ôùï', examples: {match: ['Γùï']}}
  - {<<: *symbol, id: u25cf, title: '●', match: 'ΓùÅ|ÔùÅ', examples: {match: ['ΓùÅ']}}
  - {<<: *symbol, id: u26a0, title: '⚠', match: 'ΓÜá|ÔÜá', examples: {match: ['ΓÜá']}}
  - {<<: *symbol, id: u2713, title: '✓', match: 'Γ£ô|Ô£ô', examples: {match: ['Γ£ô']}}
  - {<<: *symbol, id: u2714, title: '✔', match: 'Γ£ö|Ô£ö', examples: {match: ['Γ£ö']}}
  - {<<: *symbol, id: u2715, title: '✕', match: 'Γ£ò|Ô£ò', examples: {match: ['Γ£ò']}}
  - {<<: *symbol, id: u2716, title: '✖', match: 'Γ£û|Ô£û', examples: {match: ['Γ£û']}}
  - {<<: *symbol, id: u2717, title: '✗', match: 'Γ£ù|Ô£ù', examples: {match: ['Γ£ù']}}
  - {<<: *symbol, id: u2718, title: '✘', match: 'Γ£ÿ|Ô£ÿ', examples: {match: ['Γ£ÿ']}}
  - {<<: *symbol, id: u274c, title: '❌', match: 'Γ¥î|ÔØî', examples: {match: ['Γ¥î']}}
  - {<<: *symbol, id: u276f, title: '❯', match: 'Γ¥»|ÔØ»', examples: {match: ['Γ¥»']}}
  - {<<: *symbol, id: u27a4, title: '➤', match: 'Γ₧ñ|Ô×ñ', examples: {match: ['Γ₧ñ']}}
  - {<<: *symbol, id: u2a2f, title: '⨯', match: 'Γ¿»|Ô¿»', examples: {match: ['Γ¿»']}}
  - {<<: *symbol, id: u1f4a5, title: '💥', match: '≡ƒÆÑ', examples: {match: ['≡ƒÆÑ']}}
  - {<<: *symbol, id: u1f50d, title: '🔍', match: '≡ƒöì', examples: {match: ['≡ƒöì']}}
  - {<<: *symbol, id: u1f6a8, title: '🚨', match: '≡ƒÜ¿', examples: {match: ['≡ƒÜ¿']}}
  - {<<: *symbol, id: u1f98b, title: '🦋', match: '≡ƒªï', examples: {match: ['≡ƒªï']}}
  - {<<: *symbol, id: ufe0f, title: "\ufe0f", match: '∩╕Å|´©Å', examples: {match: ['∩╕Å']}}
