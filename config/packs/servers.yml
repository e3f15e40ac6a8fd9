# Why the servers that jobs start beside their tests give up: nginx, Apache, PostgreSQL, MySQL and Redis.
rules:
  - id: nginx
    match: '^(?:nginx: |[\d/]+ [\d:]+ )\[emerg\] (?:\d+#\d+: )?(?P<message>.+)'
    category: configuration
    title: nginx did not start
    examples:
      match: ['nginx: [emerg] unknown directive "lisen" in /etc/nginx/nginx.conf:4']

  - id: not-started
    match: '^(?:AH00526: Syntax error on line |Error: Database is uninitialized and superuser password|.* \[ERROR\] \[Entrypoint\]: |\*\*\* FATAL CONFIG FILE ERROR|initdb: error: |.*FATAL: +(?:configuration file ".*" contains errors|database files are incompatible))'
    category: configuration
    title: A server did not start
    examples:
      match: ["Error: Database is uninitialized and superuser password is not specified."]

  - id: sql-script
    match: '^psql:(?P<file>\S+\.sql):(?P<line>\d+): ERROR: +(?P<message>.+)'
    weight: hint
    category: runtime
    title: An SQL script failed
    examples:
      match: ['psql:db/schema.sql:4: ERROR:  relation "orders" does not exist']
