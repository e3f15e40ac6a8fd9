other-port.log:
  base: one-route-down.base.log
  excused: true
  state: untested
  kind: "The job's own server answers 503 on the same route, at another port."
  recorded: "curl 7.88.1"
second-route-down.log:
  base: one-route-down.base.log
  excused: false
  kind: "The job's own server answers 503 on a second route."
  recorded: "curl 7.88.1"
other-route-down.log:
  base: one-route-down.base.log
  excused: false
  kind: "The old route is mended, and another answers 503 in the same words."
  recorded: "curl 7.88.1"
own-server-503.log:
  base: passing.base.log
  excused: false
  kind: "The base passed, and the change's own server answers 503 on loopback."
  recorded: "curl 7.88.1"
