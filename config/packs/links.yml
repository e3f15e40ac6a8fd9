# Link checkers: lychee, markdown-link-check, HTMLProofer and Docusaurus.
rules:
  - id: broken
    match: '^\s*(?:\[✖\] \S+ → Status: |(?:[✗*] )?\[(?:ERROR|ERR|TIMEOUT|[45]\d\d)\] <?(?:https?|file)://\S+ (?:\(at \S+\) )?\| |(?:\* +)?(?:External link \S+ failed|internally linking to \S+?,? which does not exist)|- Broken link on source page path)'
    before: 2
    category: lint
    title: Links are broken
    examples:
      match: ["  [✖] docs/guide.md → Status: 400", "[404] https://example.org/guide | Failed: Network error: Not Found"]

  - id: totals
    role: wrapper
    match: '^\s*(?:ERROR: \d+ dead links? found|HTML-Proofer found \d+ failure|🔍 \d+ Total .* [1-9]\d* Error)'
    examples:
      match: ["  ERROR: 1 dead link found!"]
