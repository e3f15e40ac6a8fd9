# npm. Before version 10 its lines began `npm ERR!`.
rules:
  - id: error
    match: '^npm (?:ERR!|error) code (?:E[A-Z\d_]+|[A-Z]+_[A-Z_]+)$'
    unless: ['ELIFECYCLE']
    followed_by: '^npm (?:ERR!|error) (?P<message>(?:[^sepd]|[sepd]\S* \S+ ).*)'
    within: 6
    generic: true
    category: dependency
    title: npm failed
    examples:
      match: ["npm error code ENOENT\nnpm error syscall open\nnpm error enoent Could not read package.json"]
      no_match: ["npm ERR! code ELIFECYCLE\nnpm ERR! Exit status 1"]

  - id: install-script
    match: '^npm (?:ERR!|error) +(?P<message>.*(?:[Ee]rror|ERROR|fatal)(?: \[\w+\])?: .*|\S+ Permission denied.*)'
    preceded_by: '^npm (?:ERR!|error) command (?:sh|git|C:)'
    within: 300
    until: '^[^n]|A complete log'
    generic: true
    category: dependency
    title: A dependency failed to install
    examples:
      match: ["npm error command sh -c node install.js\nnpm error Error: no binary for this platform"]

  - id: conflict
    match: '^npm (?:ERR!|error) (?P<message>ERESOLVE (?:unable to resolve|could not resolve).*)'
    category: dependency
    title: Peer dependencies conflict
    advice: Choose versions that satisfy the peer range shown, and commit the new lock file.
    examples:
      match: ["npm error ERESOLVE unable to resolve dependency tree"]
      no_match: ["npm warn ERESOLVE overriding peer dependency"]

  - id: no-version
    match: '^npm (?:ERR!|error) (?:notarget )?(?P<message>No (?:matching|compatible) version found.*)'
    category: dependency
    title: No published version fits
    examples:
      match: ["npm error notarget No matching version found for is-number@^99.0.0."]

  - id: not-found
    match: '^npm (?:ERR!|error) (?P<message>404 (?:Not [Ff]ound|Registry returned 404).*)'
    category: dependency
    title: The registry has no such package
    advice: Check the name. A private package also gives 404 when the job has no token for it.
    examples:
      match: ["npm error 404 Not Found - GET https://registry.example.org/shop-ui - Not found"]

  - id: stale-lock
    match: '^npm (?:ERR!|error) (?P<message>(?:`npm ci`|cipm|The `npm ci` command) can only install .*)'
    category: dependency
    title: '`package-lock.json` is missing or out of date'
    advice: Run `npm install` and commit `package-lock.json`.
    reproduce: npm ci
    examples:
      match: ["npm error `npm ci` can only install packages when your package.json and package-lock.json are in sync."]

  - id: engine
    match: '^npm (?:ERR!|error) (?:engine|notsup) (?P<message>Unsupported (?:engine|platform).*)'
    category: dependency
    title: A package does not support this Node.js or platform
    examples:
      match: ["npm error engine Unsupported engine"]

  - id: unauthorized
    match: '^npm (?:ERR!|error) (?P<message>40[13] (?:Unauthorized|Forbidden|403 ).*|need auth This command.*|Unable to authenticate.*|Incorrect or missing password.*)'
    unless: ['cannot publish over']
    category: configuration
    title: The registry refused the job's credentials
    advice: Check the token. Pull requests from forks get no secrets.
    examples:
      match: ["npm error 401 Unauthorized - GET https://registry.example.org/shop-ui"]

  - id: missing-script
    match: '^npm (?:ERR!|error) (?P<message>[Mm]issing script: .*)'
    category: configuration
    title: '`package.json` has no such script'
    examples:
      match: ['npm error Missing script: "lint"']

  # npm's own faults have no code, and before version 2 the code came last.
  - id: fault
    match: '^npm (?:ERR!|error) (?P<message>(?:cb\(\) never|Exit handler never|Unexpected (?:end|token)|Cannot read|Maximum call|Invalid (?:Version|name|tag|package)|shasum check|peerinvalid |Error: |(?:extraneous|missing|invalid|peer dep missing): ).*)'
    weight: hint
    until: '^[^n]'
    category: dependency
    title: npm failed
    examples:
      match: ["npm ERR! cb() never called!", "npm ERR! Error: CERT_UNTRUSTED"]

  - id: audit
    match: '^# npm audit report$'
    followed_by: '^(?P<message>\S.*)'
    category: dependency
    title: A dependency has a known vulnerability
    advice: Run `npm audit fix`, or upgrade the package that brings it in.
    examples:
      match: ["# npm audit report\n\ncookie  <0.7.0"]

  - id: epilogue
    role: wrapper
    generic: true
    match: '^npm (?:ERR!|error)(?: |$)'
    examples:
      match: ["npm ERR! Test failed.  See above for more details.", "npm error command failed"]

  - id: warning
    role: noise
    match: '^npm (?:WARN|warn|notice|info|verb|http|timing)\b'
    examples:
      match: ["npm warn deprecated inflight@1.0.6: This module is not supported, and leaks memory."]

  - id: installed
    role: success
    match: '^(?:added \d+ packages?.* in [\d.]+m?s?|up to date, audited \d+ packages? in \S+)$'
    examples:
      match: ["added 412 packages, and audited 413 packages in 9s"]
