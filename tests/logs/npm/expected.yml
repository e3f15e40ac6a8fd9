engine.log:
  recorded: npm 11.19, `npm install --engine-strict`
  causes:
    - rule: npm/engine
      category: dependency
      message: Unsupported engine

eresolve.log:
  recorded: npm 11.19, `npm install`
  causes:
    - rule: npm/conflict
      category: dependency
      message: ERESOLVE unable to resolve dependency tree
      shows: [peer react@"^18.2.0"]

install-script.log:
  recorded: npm 11.19, `npm install`
  causes:
    - rule: node/exception
      category: runtime
      message: 'Error: no compiler found'
      location: setup.js:1

missing-script.log:
  recorded: npm 11.19, `npm run lint`
  causes:
    - rule: npm/missing-script
      category: configuration
      message: 'Missing script: "lint"'

no-lock.log:
  recorded: npm 11.19, `npm ci`
  causes:
    - rule: npm/stale-lock
      category: dependency
      message: The `npm ci` command can only install with an existing package-lock.json or
      reproduce: npm ci

no-version.log:
  recorded: npm 11.19, `npm install`
  causes:
    - rule: npm/no-version
      category: dependency
      message: No matching version found for is-number@^99.0.0.

not-found.log:
  recorded: npm 11.19, `npm install --registry http://127.0.0.1:43867/404/ shop-ui`
  causes:
    - rule: npm/not-found
      category: dependency
      message: 404 Not Found - GET http://127.0.0.1:43867/404/shop-ui

refused.log:
  recorded: npm 11.19, `npm install --registry http://packages.example.org:19099 --fetch-retries 0`
  causes:
    - rule: network/refused
      category: infrastructure
      message: 'FetchError: request to http://packages.example.org:19099/is-number failed, reason: connect'

stale-lock.log:
  recorded: npm 11.19, `npm ci`
  causes:
    - rule: npm/stale-lock
      category: dependency
      message: '`npm ci` can only install packages when your package.json and package-lock.json or'
      reproduce: npm ci
      shows: [does not satisfy]

unauthorized.log:
  recorded: npm 11.19, `npm install --registry http://127.0.0.1:43867/401/ shop-ui`
  causes:
    - rule: npm/unauthorized
      category: configuration
      message: 401 Unauthorized - GET http://127.0.0.1:43867/401/shop-ui

workspace.log:
  recorded: npm 11.19, `npm run build --workspaces`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2339: Property ''amount'' does not exist on type ''Order''.'
      location: web/src/order.ts:2
