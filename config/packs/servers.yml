# Why the servers that jobs start beside their tests give up: nginx, Apache, PostgreSQL, MySQL and Redis.
rules:
  - id: nginx
    match: '^ ?(?:nginx: |[\d/]+ [\d:]+ )\[emerg\] (?:\d+#\d+: )?(?P<message>.+)'
    category: configuration
    title: nginx did not start
    examples:
      match: ['nginx: [emerg] unknown directive "lisen" in /etc/nginx/nginx.conf:4']

  - id: not-started
    match: '^ ?(?:AH00526: Syntax error on line |Error: Database is uninitialized and superuser password|.* \[ERROR\] \[Entrypoint\]: |\*\*\* FATAL CONFIG FILE ERROR|initdb: error: |.*FATAL: +(?:configuration file ".*" contains errors|database files are incompatible))'
    category: configuration
    title: A server did not start
    examples:
      match: ["Error: Database is uninitialized and superuser password is not specified."]

  # What starts a server for the tests knows only that it is not there.
  - id: gone
    role: symptom
    match: '^Error: (?:(?:[Tt]he )?(?:[Ss]erver|[Dd]ev server|[Cc]hild process) (?:closed|exited|stopped|died|terminated) (?:unexpectedly|early|prematurely|before)|Timed out waiting for: (?:https?|tcp)[\w-]*:)'
    category: runtime
    title: The job's server did not come up
    examples:
      match: ["Error: server closed unexpectedly", "Error: Timed out waiting for: http://localhost:3000"]

  - id: sql-script
    match: '^psql:(?P<file>\S+\.sql):(?P<line>\d+): ERROR: +(?P<message>.+)'
    weight: hint
    category: runtime
    title: An SQL script failed
    examples:
      match: ['psql:db/schema.sql:4: ERROR:  relation "orders" does not exist']
