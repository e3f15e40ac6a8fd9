# Network faults, in whichever program's words. Programs often retry them, so they are hints: they win near the
# step's end, and they name an exception whose message they are.
rules:
  - id: refused
    match: '(?:[Cc]onnection refused|ECONNREFUSED|Failed to connect to \S+ port|actively refused it)'
    unless: &harmless ['(?i)assert|\bexpect|^\W*(?:warn|debug|info)|\b(?:WARN|WARNING|DEBUG|INFO)\b.*[\]:-] ']
    weight: hint
    category: infrastructure
    title: A connection was refused
    advice: If the job starts that server itself, wait until it is ready.
    examples:
      match: ["curl: (7) Failed to connect to 127.0.0.1 port 8080 after 0 ms: Couldn't connect to server"]
      no_match: ["WARNING: connection refused, trying again"]

  - id: name
    match: '(?:Could not resolve host|Temporary failure (?:in name resolution|resolving)|Name or service not known|nodename nor servname|getaddrinfo (?:ENOTFOUND|EAI_AGAIN|failed)|: no such host|unable to resolve host address|UnknownHostException)'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A host name did not resolve
    examples:
      match: ["curl: (6) Could not resolve host: downloads.example.org"]

  - id: interrupted
    match: '(?:[Cc]onnection (?:reset by peer|timed out)|ECONNRESET|E(?:SOCKET)?TIMEDOUT|socket hang up|TLS handshake timeout|: i/o timeout|Read timed out|[Nn]etwork is unreachable|No route to host|Remote end closed connection|Client\.Timeout exceeded|curl: \((?:18|28|35|52|55|56|92)\))'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A connection broke or timed out
    examples:
      match: ["curl: (28) Operation timed out after 30000 milliseconds", "Error: read ECONNRESET"]

  - id: certificate
    match: '(?:certificate verify failed|SSL certificate problem|x509: certificate|certificate has expired|unable to get local issuer certificate|self.signed certificate in)'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A server's certificate was not accepted
    examples:
      match: ["curl: (60) SSL certificate problem: certificate has expired"]

  - id: server-error
    match: '(?:50[234]:? \(?(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time|Server Error)|(?:returned error|Unexpected HTTP response|unexpected (?:HTTP )?status): 5\d\d)'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A server answered with an error
    examples:
      match: ["curl: (22) The requested URL returned error: 503", "HTTP Error 502: Bad Gateway"]

  - id: rate-limit
    match: '(?:429:? \(?(?:Client Error: )?Too Many Requests|returned error: 429|[Rr]ate limit exceeded|exceeded a secondary rate limit)'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A rate limit was reached
    advice: Authenticate the requests or cache their results, and run the job again later.
    examples:
      match: ["API rate limit exceeded for 192.0.2.1."]

  - id: download
    match: '^(?:curl: \(22\) .*error: 4\d\d|(?:[\d-]+ [\d:]+ )?ERROR 4\d\d: \w|wget: server returned error: \S+ 4)'
    unless: ['\b429\b']
    weight: hint
    before: 3
    category: dependency
    title: A download failed
    examples:
      match: ["curl: (22) The requested URL returned error: 404", "2026-03-01 10:00:00 ERROR 404: Not Found."]

  # A step that ends with one of curl's exit codes was stopped by it, whatever its clean-up printed.
  - id: confirmed-curl
    match: '^curl: \(\d+\) '
    followed_by: '^(?:Process completed with exit code|The command .* exited with) (?:6|7|18|22|28|35|52|56|60|92)\b'
    within: 10
    generic: true
    category: infrastructure
    title: A request failed
    examples:
      match: ["curl: (7) Failed to connect to 127.0.0.1 port 80\n##[error]Process completed with exit code 7."]

  # A script that gets as far as another download has outlived the one before.
  - id: curl-again
    role: recovered
    match: '^curl: \(\d+\) '
    preceded_by: '^curl: \(\d+\) '
    within: 10
    examples:
      match: ["curl: (7) Failed to connect to cache port 80\ncurl: (22) The requested URL returned error: 404"]

  - id: curl
    match: '^curl: \(\d+\) '
    generic: true
    weight: hint
    category: infrastructure
    title: curl failed
    examples:
      match: ["curl: (47) Maximum (50) redirects followed"]

  - id: keyserver
    match: '^gpg: keyserver (?:receive failed|timed out|communications error)'
    weight: hint
    category: infrastructure
    title: A keyserver did not answer
    advice: Keyservers are unreliable. Commit the key, or fetch it from its owner over HTTPS.
    examples:
      match: ["gpg: keyserver receive failed: keyserver error"]

  - id: retrying
    role: recovered
    match: '^(?:Warning: .*Will retry in \d+ second|Retrying\.$|Waiting \d+ seconds before trying again)'
    examples:
      match: ["Warning: Problem : HTTP error. Will retry in 1 seconds. 3 retries left."]
