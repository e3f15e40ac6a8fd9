# Network faults, in whichever program's words. Programs often retry them, so they are hints: they win near the
# step's end, and they name an exception whose message they are. Only a server's own word is an admission: a name
# that does not resolve or a refused connection may as well be a typo.
rules:
  - id: own-server
    match: '(?:(?:\blocalhost\b|\b127\.0\.0\.1\b|\b0\.0\.0\.0\b|::1\b).*(?:[Cc]onnection (?:refused|reset|timed out)|ECONN(?:REFUSED|RESET)|actively refused it|Couldn''t connect|Could not connect|Read timed out|i/o timeout|socket hang up|was refused)|(?:[Cc]onnection refused|ECONN(?:REFUSED|RESET)|ETIMEDOUT|Failed to connect to|Can''t (?:reach database|connect to \w+) server|actively refused it).*(?:\blocalhost\b|\b127\.0\.0\.1\b|\b0\.0\.0\.0\b|::1\b))'
    unless: &harmless
      - &talk '(?i)assert|\bexpect(?:ed)?(?:$|[^e)])|^\W*(?:warn|debug|info)|(?:^|[^.\w]|[g-z]\.)(?:WARN|WARNING|DEBUG|INFO)\b.*[\]:-] '  # Not Go's `v1.0.0.info`.
    weight: hint
    category: runtime
    title: The job's own server does not answer
    advice: Start it before this step and wait until it is ready. If it started, see why it stopped.
    examples:
      match: ["curl: (7) Failed to connect to 127.0.0.1 port 8080 after 0 ms: Couldn't connect to server", "dial tcp [::1]:5432: connect: connection refused"]

  - id: refused
    match: '(?:[Cc]onnection refused|ECONNREFUSED|Failed to connect to \S+ port|actively refused it)'
    unless: &local_or_harmless [*talk, '\blocalhost\b|\b127\.0\.0\.1\b|\b0\.0\.0\.0\b|::1\b']
    weight: hint
    category: infrastructure
    title: A connection was refused
    advice: If the job starts that server itself, wait until it is ready.
    examples:
      match: ["curl: (7) Failed to connect to example.org port 443 after 9 ms: Couldn't connect to server"]
      no_match: ["WARNING: connection refused, trying again", "Error: connect ECONNREFUSED 127.0.0.1:6379"]

  # What a language or jq prints for a variable that is not set.
  - id: unset-host
    match: '(?:getaddrinfo \w+ |resolve host(?: address)?:? [‘'']?|Failed to resolve ''|UnknownHostException: |dial tcp: lookup |host name "|^Resolving )(?i:undefined|null|none|nil|\$\{?\w+\}?)(?:$|[\s:''’"])'
    unless: *harmless
    weight: hint
    category: configuration
    title: A host name is missing
    advice: The variable that should give it is not set. Pull requests from forks get no secrets.
    examples:
      match: ["Error: getaddrinfo ENOTFOUND undefined", "curl: (6) Could not resolve host: null"]
      no_match: ["curl: (6) Could not resolve host: null.example.org"]

  - id: name
    match: '(?:Could not resolve host|Temporary failure (?:in name resolution|resolving)|Name or service not known|nodename nor servname|getaddrinfo (?:ENOTFOUND|EAI_AGAIN|failed)|: no such host|unable to resolve host address|UnknownHostException|dns error: |failed to lookup address|No such host is known|Could not resolve proxy)'
    unless: [*talk, '(?:getaddrinfo \w+ |host(?: address)?:? [‘'']?|resolve ''|Exception: |lookup |name "|^Resolving )(?i:undefined|null|none|nil|\$\{?\w+\}?)(?:$|[\s:''’"])']
    weight: hint
    category: infrastructure
    title: A host name did not resolve
    examples:
      match: ["curl: (6) Could not resolve host: downloads.example.org"]

  - id: interrupted
    match: '(?:[Cc]onnection (?:reset by peer|timed out)|ECONNRESET|E(?:SOCKET)?TIMEDOUT|socket hang up|TLS handshake timeout|: i/o timeout|Read timed out|[Nn]etwork is unreachable|No route to host|Remote end closed connection|Client\.Timeout exceeded|^(?:TypeError: |Error: )?fetch failed$|^(?:Error: )?Request timeout: /|Connect Timeout Error|attempts: Request timeout: /|due to network timeout|HttpClient\.Timeout of \d+ seconds elapsing|error sending request for url|(?:cause|Caused by): operation timed out|net::ERR_(?:CONNECTION_(?:RESET|TIMED_OUT)|NETWORK_CHANGED)|failed to copy: .*(?:unexpected EOF|could not fetch content)|curl: \((?:16|18|28|35|52|55|56|92)\)|[Ee]rror in the HTTP/?2 framing layer|HTTP/2 stream \d+ was not closed cleanly|stream error: stream ID \d+|http2: (?:server sent GOAWAY|client connection lost)|ERR_HTTP2_(?:STREAM|SESSION)_ERROR|^\s+\[(?:16|18|28|35|52|55|56|92)\] [A-Z]|transfer closed with \w+|Invalid response body while trying to fetch|Premature end of Content-Length|IncompleteRead\(\d+ bytes|Connection closed at byte \d+\. Giving up|"https?://\S+": (?:unexpected )?EOF$|(?:connection closed|end of file) before message)'
    unless: *local_or_harmless
    weight: hint
    category: infrastructure
    title: A connection broke or timed out
    examples:
      match: ["curl: (28) Operation timed out after 30000 milliseconds", "Error: read ECONNRESET", "##[error]fetch failed"]

  - id: certificate
    match: '(?:certificate verify failed|SSL certificate problem|x509: certificate|certificate has expired|unable to get local issuer certificate|self.signed certificate in)'
    unless: *harmless
    weight: hint
    category: infrastructure
    title: A server's certificate was not accepted
    examples:
      match: ["curl: (60) SSL certificate problem: certificate has expired"]

  - id: server-error
    match: '(?:\b50[0234]:? +\(?(?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time|Server Error)|(?:returned error|Unexpected HTTP response|unexpected (?:HTTP )?status|RPC failed; HTTP|Bad response|Received status code|Could not transfer .*(?:status(?: code)?|Return code is)|CondaHTTPError: HTTP|ERROR: HTTP error|HTTP response from .*, got|Response status code does not indicate success):? 5(?:0[0234]|2\d)\b|too many 5(?:0[0234]|2\d) error responses|ERR_PNPM_FETCH_5(?:0[0234]|2\d)|(?:HTTP Error |^(?:[\d-]+ [\d:]+ )?ERROR |HTTP status server error \(|\breading https?://\S+ |Import ''https?://\S+ failed: |^npm (?:ERR!|error) |Request failed \\?")5(?:0[0234]|2\d)\b|\b52\d Server Error: |No server is currently available to service your request|^##\[error\](?:Service Unavailable|Bad Gateway|Gateway Time-?out)\.?$)'
    unless: &no_admission
      - *talk
      - '(?://|host='')(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])[:/'']'
      - '(?i)\bretrying\b|\bwill retry'
      - '^[\s>]*\d+ *[|│]|^[-+] '  # Source code, or a diff.
    weight: hint
    category: infrastructure
    admission: true
    title: A server answered with an error
    examples:
      match: ["curl: (22) The requested URL returned error: 503", "HTTP Error 502: Bad Gateway", "##[error]Service Unavailable"]
      no_match: ["curl: (22) The requested URL returned error: 501", '12 |     reply("503 Service Unavailable")', "502 Bad Gateway, retrying in 2s"]

  - id: rate-limit
    match: '(?:\b429:? +\(?(?:Client Error: )?Too Many Requests|(?:returned error:|Received status code|Could not transfer .*(?:status(?: code)?|Return code is):|CondaHTTPError: HTTP|ERROR: HTTP error|Unexpected HTTP response:|HTTP response from .*, got) 429\b|too many 429 error responses|ERR_PNPM_FETCH_429|[Rr]ate limit exceeded|exceeded a secondary rate limit)'
    unless: *no_admission
    weight: hint
    category: infrastructure
    admission: true
    title: A rate limit was reached
    advice: Authenticate the requests or cache their results, and run the job again later.
    examples:
      match: ["API rate limit exceeded for 192.0.2.1."]

  # Maven Central asks for no credentials, and answers 403 to runners that it throttles. A private copy may mean it.
  - id: central-refused
    match: '^\[(?:ERROR|FATAL)\] .*Could not transfer .* from/to central .*(?:\b403\b|Forbidden)|^\s+> Could not (?:GET|HEAD) ''\S+/(?:maven2|m2)/\S+ Received status code 403|^Failed to get resource: .* 403 Forbidden: \S+/maven2/'
    unless: ['Failed to deploy']
    # Gradle may go on to another repository.
    followed_by: '^(?:FAILURE: Build failed|\[ERROR\]|\* Try:|\s+> Could not )'
    within: 3
    category: infrastructure
    title: Maven Central refused the download
    advice: It throttles runners that download much. Run the job again later, and cache the dependencies.
    examples:
      match: ["   > Could not GET 'https://example.org/maven2/a/ledger-2.0.pom'. Received status code 403 from server: Forbidden\n\n* Try:"]
      no_match: ["[ERROR] Failed to deploy artifacts: Could not transfer artifact a:shop:pom:1 from/to central (x): status code: 403\n[ERROR]"]

  - id: own-server-error
    match: '(?:(?://|host='')(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])[:/''].*\b(?:50[0234]|429)(?:$|:? +\(?[A-Z]| error)|\b(?:50[0234]|429):? +(?:\(?[A-Z]|for URL).*//(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])[:/])'
    unless: *harmless
    weight: hint
    category: runtime
    title: The job's own server answered with an error
    examples:
      match: ["requests.exceptions.HTTPError: 503 Server Error: Service Unavailable for url: http://localhost:8000/cart"]

  - id: download
    match: '^(?:curl: \(22\) .*error: 4\d\d|(?:[\d-]+ [\d:]+ )?ERROR 4\d\d: \w|wget: server returned error: \S+ 4)'
    unless: ['\b429\b']
    weight: hint
    before: 3
    category: dependency
    title: A download failed
    examples:
      match: ["curl: (22) The requested URL returned error: 404", "2026-03-01 10:00:00 ERROR 404: Not Found."]

  - id: curl-misused
    match: '^curl: \((?:[1-4]|23|26|37|43)\) '
    weight: hint
    category: configuration
    title: curl cannot do what it was asked to
    examples:
      match: ["curl: (3) URL rejected: No host part in the URL"]

  # A step that ends with one of curl's exit codes was stopped by it, whatever its clean-up printed.
  - id: confirmed-curl
    match: '^curl: \(\d+\) '
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with(?: status)?|Exited with code(?: exit status)?) (?:6|7|18|22|28|35|52|56|60|92)\b'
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

  - id: waiting
    role: noise
    match: '^curl: \((?:7|52|56)\) '
    followed_by: '(?i)^[^:]{0,40}\bis (?:now )?(?:up|ready|healthy|available|responding)(?: and running)?[.!]*$'
    within: 30
    examples:
      match: ["curl: (52) Empty reply from server\nThe shop is ready."]
      no_match: ["curl: (52) Empty reply from server\nThe shop is not ready."]
