# Database migrations: Django, Alembic, Rails and Flyway.
rules:
  - id: conflict
    match: '^\s*(?:CommandError: Conflicting migrations detected|(?:FAILED|ERROR \[[\w.]+\]):? (?:Error: )?Multiple head revisions are present|(?:ActiveRecord::DuplicateMigration\w+: )?Multiple migrations have the |(?:ERROR: )?Found more than one migration with version)'
    category: configuration
    title: Migrations conflict
    advice: Two branches have each added one. Merge the base branch, and put yours after the other.
    examples:
      match: ["CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph"]
