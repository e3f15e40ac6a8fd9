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
    - rule: network/refused
      category: infrastructure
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
    - rule: network/curl
      category: infrastructure
      message: 'curl: (37) Couldn''t open file /nonexistent/rates.csv'
