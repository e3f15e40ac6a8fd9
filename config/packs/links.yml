# Link checkers: lychee, markdown-link-check, HTMLProofer, awesome_bot and Docusaurus.
rules:
  - id: broken
    match: '^\s*(?:\[✖\] \S+ → Status: |(?:[✗*] )?\[(?:ERROR|ERR|TIMEOUT|[45]\d\d)\] <?(?:https?|file)://\S+ (?:\(at \S+\) )?\| |(?:\* +)?(?:External link \S+ failed|internally linking to \S+?,? which does not exist)|- Broken link on source page path)'
    before: 2
    category: lint
    title: Links are broken
    examples:
      match: ["  [✖] docs/guide.md → Status: 400", "[404] https://example.org/guide | Failed: Network error: Not Found"]

  - id: awesome-bot
    match: '^\s+\d+\. \[L\d+\] +(?P<message>\S.*)'
    preceded_by: '^Issues :-\($'
    within: 50
    category: lint
    title: A link is broken or repeated
    examples:
      match: ["Issues :-(\n> Links\n  1. [L12] 404 https://example.org/gone"]

  - id: totals
    role: wrapper
    match: '^\s*(?:ERROR: \d+ dead links? found|HTML-Proofer found \d+ failure|🔍 \d+ Total .* [1-9]\d* Error)'
    examples:
      match: ["  ERROR: 1 dead link found!"]
