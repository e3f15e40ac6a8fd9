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
