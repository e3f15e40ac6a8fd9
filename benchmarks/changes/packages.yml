# Where the changes come from. Each two neighbours in `versions` are one change, and are dropped unless both pass the job.
#   source    globs of the files in which a line may be broken
#   tests     the test command; `build`, if given, runs in place of a linter
#   requires  pins beside the language's tools; `moves` are other versions to try, one at a time
# Go's packages are Debian's, as two of its releases have them.
# `dev` is for finding faults. `held` is for the reported figures, so do not read its cases.

dev:
  - name: inflection
    language: python
    versions: [0.3.1, 0.4.0, 0.5.0]
    source: [inflection.py, inflection/*.py]
    tests: pytest test_inflection.py
  - name: minimist
    language: javascript
    versions: [1.2.2, 1.2.3, 1.2.5, 1.2.6]
    source: [index.js]
    tests: tape test/*.js
    moves: [eslint@9.20.0]
  - name: cachetools
    language: python
    versions: [5.2.1, 5.3.0, 5.3.1, 5.3.2]
    source: [src/**/*.py]
    tests: python -m unittest discover -s tests -t . -p 'test_[cfklmrtw]*.py'
  - name: "@fastify/accept-negotiator"
    language: javascript
    versions: [2.0.0, 2.0.1]
    source: [index.js]
    tests: node --test test/index.test.js
  - name: lru-dict
    language: c
    versions: [1.1.6, 1.1.7]
    source: [lru.c]
    build: gcc -Wall -Werror=implicit-function-declaration -shared -fPIC $CFLAGS lru.c -o lru.so
    tests: python -m unittest discover -s test
  - name: parse
    language: python
    versions: [1.20.0, 1.20.1, 1.20.2]
    source: [parse.py]
    tests: pytest -o addopts= tests
  - name: url-join
    language: javascript
    versions: [2.0.5, 3.0.0, 4.0.0, 4.0.1]
    source: [lib/*.js]
    tests: mocha --require should
    moves: [eslint@9.20.0]
  - name: schema
    language: python
    versions: [0.7.3, 0.7.4, 0.7.5]
    source: [schema.py]
    tests: pytest -q test_schema.py
    requires: [mock==5.1.0, contextlib2==21.6.0]
  - name: fastq
    language: javascript
    versions: [1.15.0, 1.16.0, 1.17.0, 1.17.1]
    source: [queue.js]
    tests: tape test/test.js test/promise.js
  - name: environs
    language: python
    versions: [10.0.0, 10.1.0, 10.2.0, 10.3.0]
    source: [environs/*.py, src/**/*.py]
    tests: pytest -k 'not Django'
    requires: [marshmallow==3.21.3, python-dotenv==1.0.1, dj-database-url==0.5.0, dj-email-url==1.0.6, django-cache-url==3.4.5]
    moves: [marshmallow==4.0.0]
  - name: json-schema-traverse
    language: javascript
    versions: [0.3.1, 0.4.0, 0.4.1, 1.0.0]
    source: [index.js]
    tests: mocha spec/*.spec.js
  - name: click-option-group
    language: python
    versions: [0.5.5, 0.5.6]
    source: [click_option_group/*.py]
    tests: pytest -v tests
    requires: [click==8.0.4]
    moves: [click==8.3.0]
  - name: whyred
    language: python
    versions: [e0d94c9^, e0d94c9]
    source: [bot/diagnosis/describe/*.py, bot/diagnosis/scan/*.py, bot/diagnosis/engine.py]
    tests: python -m pytest --noconftest tests/diagnosis/describe/test_folders.py
  - name: golang-github-mattn-go-shellwords-dev
    language: go
    versions: [1.0.10-2, 1.0.12-1]
    source: ["*.go"]
    tests: go test -v .
  - name: golang-github-dustin-go-humanize-dev
    language: go
    versions: [1.0.0-3, 1.0.1-1]
    source: ["*.go"]
    tests: go test -v .

held:
  - name: cssselect
    language: python
    versions: [1.2.0, 1.3.0]
    source: [cssselect/*.py]
    tests: pytest tests
    requires: [lxml==5.3.0]
  - name: shell-quote
    language: javascript
    versions: [1.7.2, 1.7.3, 1.7.4, 1.8.0, 1.8.1]
    source: [index.js, parse.js, quote.js]
    tests: tape test/*.js
    moves: [eslint@9.20.0]
  - name: pathspec
    language: python
    versions: [0.10.3, 0.11.0, 0.11.1, 0.11.2, 0.12.0]
    source: [pathspec/**/*.py]
    tests: python -m unittest discover -s tests -t .
  - name: "@fastify/error"
    language: javascript
    versions: [4.1.0, 4.2.0]
    source: [index.js]
    tests: node --test test/index.test.js
  - name: bitstruct
    language: c
    versions: [8.10.0, 8.11.1, 8.15.1]
    source: [bitstruct/*.c]
    build: gcc -Wall -Werror=implicit-function-declaration -shared -fPIC $CFLAGS -D_PyFloat_Pack2=PyFloat_Pack2 -D_PyFloat_Unpack2=PyFloat_Unpack2 bitstruct/*.c -o bitstruct/c.so
    tests: pytest tests/test_c.py
  - name: semver
    language: python
    versions: [3.0.0, 3.0.1, 3.0.2]
    source: [src/**/*.py]
    tests: pytest -q -o addopts= tests
  - name: itsdangerous
    language: python
    versions: [2.0.1, 2.1.0, 2.1.1, 2.1.2]
    source: [src/**/*.py]
    tests: pytest --tb=short
    requires: [freezegun==1.5.1]
  - name: secure-json-parse
    language: javascript
    versions: [2.4.0, 2.5.0, 2.6.0, 2.7.0]
    source: [index.js]
    tests: tape test/*.test.js
  - name: marshmallow-oneofschema
    language: python
    versions: [3.1.0, 3.1.1]
    source: [src/**/*.py]
    tests: pytest -v
    requires: [marshmallow==3.21.3]
    moves: [marshmallow==4.0.0]
  - name: json-schema-ref-resolver
    language: javascript
    versions: [2.0.1, 3.0.0, 3.0.1]
    source: [index.js]
    tests: node --test --test-reporter=spec test/get-deref-schema.test.js test/get-schema.test.js
  - name: flask
    language: python
    versions: [2.2.1, 2.2.2, 2.2.3]
    source: [src/flask/app.py, src/flask/json/*.py]
    tests: pytest -W ignore tests/test_json.py tests/test_views.py
    requires: [werkzeug==2.2.3, jinja2==3.1.4, itsdangerous==2.1.2, click==8.1.7, pytest==7.4.4]
    moves: [werkzeug==3.0.1]
  - name: hash.js
    language: javascript
    versions: [1.1.3, 1.1.4, 1.1.5, 1.1.7]
    source: [lib/**/*.js]
    tests: mocha --reporter dot test/*-test.js
  - name: whyred
    language: python
    versions: [990cfcb^, 990cfcb]
    source: [bot/diagnosis/log/*.py]
    tests: python -m pytest --noconftest tests/diagnosis/log/test_prefixes.py
  - name: golang-github-hashicorp-go-version-dev
    language: go
    versions: [1.3.0-1, 1.6.0-1]
    source: ["*.go"]
    tests: go test -v .
  - name: golang-github-google-uuid-dev
    language: go
    versions: [1.3.0-1, 1.6.0-1]
    source: ["*.go"]
    tests: go test -v .
