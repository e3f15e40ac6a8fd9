codespell.log:
  recorded: codespell 2.4, `codespell`
  causes:
    - rule: spelling/codespell
      category: lint
      message: recieve ==> receive
      location: README.md:2
      reproduce: codespell README.md

cspell.log:
  recorded: cspell 8.19, `cspell --no-progress README.md`
  causes:
    - rule: spelling/cspell
      category: lint
      message: 'Unknown word (recieve) fix: (receive)'
      location: README.md:2

lychee.log:
  recorded: lychee 0.23, `lychee --offline --no-progress README.md`
  causes:
    - rule: links/broken
      category: lint
      message: '[ERROR] file:///home/runner/work/shop/shop/docs/guide.md | Cannot find file: File not'

markdown-link-check.log:
  recorded: markdown-link-check 3.15, `markdown-link-check README.md`
  causes:
    - rule: links/broken
      category: lint
      message: '[✖] docs/guide.md → Status: 400'

markdownlint.log:
  recorded: markdownlint-cli 0.44, `markdownlint README.md`
  causes:
    - rule: linters/markdown
      category: lint
      message: 'MD022/blanks-around-headings Headings should be surrounded by blank lines [Expected: 1;'
      location: README.md:1

typos.log:
  recorded: typos 1.47, `typos`
  causes:
    - rule: spelling/typos
      category: lint
      message: '`recieve` should be `receive`'
      location: README.md:2
      reproduce: typos README.md
