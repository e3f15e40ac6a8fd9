curl-429.log:
  recorded: curl 7.88, `curl -fsS http://127.0.0.1:43867/429/`
  causes:
    - rule: network/rate-limit
      category: infrastructure
      message: 'curl: (22) The requested URL returned error: 429'

curl-503.log:
  recorded: curl 7.88, `curl -fsS --retry 1 http://127.0.0.1:43867/503/tool.tgz | tar xz`
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'curl: (22) The requested URL returned error: 503'

curl-refused.log:
  recorded: curl 7.88, `curl -fsS http://127.0.0.1:19099/`
  causes:
    - rule: network/own-server
      category: runtime
      message: 'curl: (7) Failed to connect to 127.0.0.1 port 19099 after 0 ms: Couldn''t connect to server'

wget-404.log:
  recorded: wget 1.21, `wget http://127.0.0.1:43867/404/tool.tgz`
  causes:
    - rule: network/download
      category: dependency
      message: '2026-12-25 04:15:57 ERROR 404: Not Found.'

curl-twice.log:
  recorded: curl 7.88, `curl -fsS http://127.0.0.1:$PORT/cache || true; curl -fsS file:///nonexistent/rates.csv`, framed as an Actions step
  causes:
    - rule: network/curl-misused
      category: configuration
      message: 'curl: (37) Couldn''t open file /nonexistent/rates.csv'

apt-503.log:
  recorded: apt 2.6, `apt-get update --error-on=any`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

apt-429.log:
  recorded: apt 2.6, `apt-get update --error-on=any`, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

cargo-503.log:
  recorded: cargo, `cargo fetch`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

cargo-429.log:
  recorded: cargo, `cargo fetch`, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

git-503.log:
  recorded: git 2.39, `git clone`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

go-503.log:
  recorded: go, `go get`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

go-429.log:
  recorded: go, `go get`, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

helm-503.log:
  recorded: helm, `helm pull`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

maven-502.log:
  recorded: Maven 3.8, `mvn -B compile`, against a server that answers 502, with its host rewritten
  causes:
    - rule: maven/unreachable
      category: infrastructure
      shows:
      - '502'

npm-503.log:
  recorded: npm 11, `npm install`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

pnpm-503.log:
  recorded: pnpm 9, `pnpm add`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

pip-503.log:
  recorded: pip, `pip download`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

pip-429.log:
  recorded: pip, `pip download`, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

uv-503.log:
  recorded: uv, `uv pip install`, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

uv-429.log:
  recorded: uv, `uv pip install`, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

wget-503.log:
  recorded: wget 1.21, against a server that answers 503, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      shows:
      - '503'

wget-429.log:
  recorded: wget 1.21, against a server that answers 429, with its host rewritten
  causes:
    - rule: network/rate-limit
      category: infrastructure
      shows:
      - '429'

own-server-503.log:
  recorded: git 2.39, `git clone` from a server on loopback
  causes:
    - rule: network/own-server-error
      category: runtime

piped-to-shell.log:
  recorded: curl 7.88, `curl -fsSL URL | sh; shopctl check` against a server that answers 502
  causes:
    - rule: network/server-error
      category: infrastructure
      message: '502'

java-503.log:
  recorded: Java 17's `URL.openStream`, as the wrappers of Gradle and Maven use it, against a server that answers 503, with its host rewritten
  causes:
    - rule: java/server-error
      category: infrastructure
      message: 'java.io.IOException: Server returned HTTP response code: 503 for URL: http://downloads.example.com/tool.zip'
      location: Fetch.java:5
      admitted: true

java-own-server-503.log:
  recorded: Java 17's `URL.openStream`, against the job's own server, which answers 503
  causes:
    - rule: network/own-server-error
      category: runtime
      message: 'java.io.IOException: Server returned HTTP response code: 503 for URL: http://127.0.0.1:42135/health'
      location: Fetch.java:5
      admitted: false

node-unset-host.log:
  recorded: Node.js 20, with a variable unset and no network
  causes:
    - rule: network/unset-host
      category: configuration
      message: 'Error: getaddrinfo EAI_AGAIN undefined'

maven-403.log:
  recorded: Maven 3.8, against a server that answers 403, with its host rewritten
  causes:
    - rule: network/central-refused
      category: infrastructure
      message: Plugin org.apache.maven.plugins:maven-resources-plugin:2.6 or one of its dependencies coul
      admitted: false

cargo-http2.log:
  recorded: Cargo 1.95, against a server that resets each HTTP/2 stream, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: failed to get `itoa` as a dependency of package `shop v0.1.0 (/home/runner/work/shop/shop)
      admitted: false

go-522.log:
  recorded: Go, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'go: example.org/money@v1.0.0: reading http://mirror.example.org/522/example.org/money/@v/v'
      admitted: true

npm-522.log:
  recorded: npm 11, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 522 undefined - GET http://mirror.example.org/522/left-pad
      admitted: true

pnpm-522.log:
  recorded: pnpm 10, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'ERR_PNPM_FETCH_522  GET http://mirror.example.org/522/left-pad:  - 522'
      admitted: false

requests-522.log:
  recorded: Requests, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'requests.exceptions.HTTPError: 522 Server Error:  for url: http://mirror.example.org/522/r'
      admitted: true

urllib-522.log:
  recorded: Python 3.11, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'urllib.error.HTTPError: HTTP Error 522:'
      admitted: true

uv-522.log:
  recorded: uv, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: 'error: Failed to fetch: http://mirror.example.org/522/simple/money/ — HTTP status server e'
      admitted: true

wget-522.log:
  recorded: wget 1.21, against a server that answers 522, with its host rewritten
  causes:
    - rule: network/server-error
      category: infrastructure
      message: '2026-12-31 00:59:36 ERROR 522: (no description).'
      admitted: true

cargo-cut.log:
  recorded: Cargo 1.95, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: failed to get `itoa` as a dependency of package `shop v0.1.0 (/home/runner/work/shop/shop)
      admitted: false

git-cut.log:
  recorded: Git 2.39, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 'fatal: unable to access ''http://mirror.example.org/cut/rates.git/'': transfer closed with 8'
      admitted: false

go-cut.log:
  recorded: Go, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 'go: example.org/money@v1.0.0: read "http://mirror.example.org/cut/example.org/money/@v/v1.'
      admitted: false

npm-cut.log:
  recorded: npm 11, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: network Invalid response body while trying to fetch http://mirror.example.org/cut/left-pad
      admitted: false

wget-cut.log:
  recorded: wget 1.21, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 2026-12-31 01:01:09 (79.7 KB/s) - Connection closed at byte 1. Giving up.
      admitted: false

urllib-cut.log:
  recorded: Python 3.11, against a server that cuts its answer short, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 'http.client.IncompleteRead: IncompleteRead(1 bytes read, 89999 more expected)'
      admitted: false

requests-unset-host.log:
  recorded: Requests, with a variable unset and no network
  causes:
    - rule: network/unset-host
      category: configuration
      message: 'requests.exceptions.ConnectionError: HTTPConnectionPool(host=''none'', port=80): Max retries'

wget-unset-host.log:
  recorded: wget, with no network
  causes:
    - rule: network/unset-host
      category: configuration
      message: 'wget: unable to resolve host address ‘null’'

git-http2.log:
  recorded: Git 2.39, against a server that resets each HTTP/2 stream, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 'fatal: unable to access ''https://mirror.example.org/rates.git/'': HTTP/2 stream 1 was not c'
      admitted: false

go-http2.log:
  recorded: Go, against a server that resets each HTTP/2 stream, with its host rewritten
  causes:
    - rule: network/interrupted
      category: infrastructure
      message: 'go: example.org/money@v1.0.0: Get "https://mirror.example.org/example.org/money/@v/v1.0.0.'
      admitted: false
