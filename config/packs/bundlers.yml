# webpack, Vite, Rollup, esbuild, Next.js, Babel, Sass, Grunt and gulp.
rules:
  - id: webpack
    match: '^\s*ERROR(?:\[\w+\])? in (?P<file>[^\s:(]+\.\w+)(?: (?P<line>\d+):[\d-]+)?(?: \(.*\))?$'
    # ts-loader repeats the place twice before its message.
    followed_by: '^\s*(?P<message>(?:[^\s.\[]|\.[^./]|\[[^t]|\[t[^s]).*[^:])$'
    within: 3
    generic: true
    category: build
    title: webpack failed
    examples:
      match: ["ERROR in ./src/cart.js 1:18\nModule parse failed: Unexpected token (1:18)"]

  - id: unresolved
    match: '^\s*(?P<message>Module not found: (?:Error: )?Can''t resolve ''(?P<module>[^'']+)''.*)'
    category: build
    title: The bundler cannot find `{module}`
    advice: Add it to `package.json`, or correct the path. On Linux, paths are case-sensitive.
    examples:
      match: ["Module not found: Error: Can't resolve './cart.js' in '/app/src'"]

  - id: webpack-warning
    role: noise
    match: '^\s*WARNING(?:\[\w+\])? in \S'
    followed_by: '^\s*ERROR(?:\[\w+\])? in '
    within: 500
    until: '^\s*(?:$|ERROR\b)'
    examples:
      match: ["WARNING in ./src/live.js 1:4-24\nModule not found: Error: Can't resolve 'fsevents'\n\nERROR in ./src/cart.js 1:8"]

  - id: webpack-compiled
    role: success
    match: '^\s*webpack \S+ compiled with \d+ warnings? in '
    examples:
      match: ["webpack 5.90.0 compiled with 1 warning in 405 ms"]
      no_match: ["webpack 5.90.0 compiled with 1 error and 1 warning in 405 ms"]

  - id: next-warnings
    role: noise
    match: '^ *⚠ Compiled with warnings'
    until: '^\s*(?:Linting|Checking validity|Skipping (?:linting|validation)|Running TypeScript|Collecting page data|Failed to compile|> Build|✓ Compiled)'
    examples:
      match: [" ⚠ Compiled with warnings in 7.0s"]

  - id: import
    match: '^(?:\w*Error: )?(?P<message>(?:\[[\w:-]+\]:? )?(?:Could not load \S+ \(imported by (?P<file>[^\s)?]+)|(?:Rollup failed to resolve import|Rolldown failed to resolve import|Failed to resolve import|Could not resolve) "[^"]+" from "(?P<file>[^"?]+)).*)'
    category: build
    title: The bundler cannot find an import
    advice: Add it to `package.json`, or correct the path. On Linux, paths are case-sensitive.
    examples:
      match: ['[vite]: Rollup failed to resolve import "cart" from "src/index.js".', "Could not load /app/src/tag.js (imported by src/main.js): ENOENT"]

  - id: esbuild
    match: '^\s*[✘X] \[ERROR\] (?P<message>.*)'
    followed_by: '^\s+(?P<file>[^\s:]+):(?P<line>\d+):\d+:$'
    within: 4
    category: build
    title: esbuild failed
    examples:
      match: ["✘ [ERROR] Could not resolve \"./cart.js\"\n\n    src/index.js:1:18:"]

  - id: esbuild-summary
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):\d+: ERROR: (?P<message>.*)'
    preceded_by: '(?:Transform|Build) failed with \d+ error'
    category: build
    title: esbuild failed
    examples:
      match: ["Transform failed with 1 error:\nsrc/cart.ts:1:18: ERROR: Expected identifier but found \";\""]

  - id: rolldown
    match: '^\s*(?P<message>\[[A-Z_]+\] \S.*)'
    followed_by: '╭─\[ ?(?P<file>[^\s\]]+):(?P<line>\d+):\d+ ?\]'
    within: 1
    category: build
    title: The bundler failed
    examples:
      match: ["[MISSING_EXPORT] \"a\" is not exported by \"src/cart.js\".\n   ╭─[ src/index.js:1:10 ]"]

  - id: rollup
    match: '^(?:\[!\] (?:\(plugin [\w-]+\) )?|RollupError: )(?:RollupError: )?(?:(?P<file>\S+) \((?P<line>\d+):\d+\): )?(?P<message>.*Error.*|".*|Could not .*|Unexpected .*|Expression .*)'
    category: build
    title: Rollup failed
    examples:
      match: ['[!] RollupError: src/index.js (1:9): "a" is not exported by "src/cart.js", imported by "src/index.js".']

  - id: vite
    match: '^error during build:$'
    followed_by: '^\s*(?P<message>\S.*[^:])$'
    within: 3
    generic: true
    category: build
    title: Vite failed
    examples:
      match: ["error during build:\n[vite]: Rollup failed to resolve import \"cart\" from \"src/index.js\"."]

  - id: prerender
    match: '^Error occurred prerendering page "(?P<page>[^"]+)"'
    followed_by: '^(?P<message>\w*Error\b.*)'
    generic: true
    category: build
    title: Next.js cannot render `{page}`
    examples:
      match: ["Error occurred prerendering page \"/cart\". Read more in the docs\nReferenceError: window is not defined"]

  - id: nitro-prerender
    match: '^\s*│ [├└]── (?P<message>\[\d{3}\] .*)'
    preceded_by: '├─ (?P<route>/\S*) \('
    followed_by: 'Exiting due to prerender errors'
    within: 100
    category: build
    title: Nitro cannot prerender `{route}`
    examples:
      match: ["  ├─ /help (12ms)\n  │ ├── [404] Page not found: /help\nExiting due to prerender errors."]

  - id: astro
    match: '^(?:[\d:]+ \[ERROR\] )?(?P<message>\[[A-Z][a-z]\w+\] \S.*)'
    followed_by: '^  (?:Hint|Error reference|Location|Stack trace):$'
    within: 20
    until: '^\S'
    generic: true
    category: build
    title: Astro failed
    examples:
      match: ["[ImageNotFound] Could not find requested image `./cart.png`.\n  Hint:"]

  - id: astro-location
    role: frame
    match: '^ +(?P<file>\S+\.\w+):(?P<line>\d+):\d+$'
    preceded_by: '^  Location:$'
    within: 1
    examples:
      match: ["  Location:\n    /app/src/pages/index.astro:3:9"]

  - id: babel
    match: '^\s*(?:\{ )?SyntaxError: (?P<file>\S+\.\w+): (?P<message>.*\((?P<line>\d+):\d+\):?)$'
    category: build
    title: JavaScript syntax error
    examples:
      match: ["SyntaxError: /app/src/cart.js: Unexpected token (1:18)"]

  - id: sass
    match: '^\s*(?:Sass|Syntax )?[Ee]rror: (?P<message>.*)'
    followed_by: '^\s+(?:on line (?P<line>\d+)(?::\d+)? of (?P<file>\S+\.s[ac]ss)|(?P<file>\S+\.s[ac]ss) (?P<line>\d+):\d+ )'
    within: 8
    category: build
    title: Sass error
    examples:
      match:
        - "Error: Undefined variable.\n  ╷\n2 │   color: $brand;\n  ╵\n  src/cart.scss 2:10  root stylesheet"
        - "Error: Undefined mixin 'card'.\n        on line 4 of src/cart.scss"

  - id: no-task
    match: '^(?:Warning: Task "\S+" not found\.|Task (?:never defined: |''\S+'' is not in your gulpfile)|Fatal error: Unable to find local grunt|Local gulp not found in)'
    before: 1
    category: configuration
    title: Grunt or gulp cannot find the task
    examples:
      match: ['Warning: Task "sass" not found. Use --force to continue.', "Task never defined: build"]

  - id: gulp
    match: '^''[\w:-]+'' errored after '
    followed_by: '^(?P<message>\w*Error: .*)'
    within: 1
    weight: hint
    generic: true
    title: A gulp task failed
    examples:
      match: ["'styles' errored after 5 ms\nError: 2 files are too large"]

  - id: too-large
    match: '^\s*(?:Package size limit has exceeded|(?:Error: )?(?:bundle )?\S+ exceeded maximum budget|FAIL +\S+: [\d.]+ ?[KM]?B > maxSize)'
    category: lint
    title: The bundle is larger than its budget
    examples:
      match: ["  Package size limit has exceeded by 1.2 kB"]

  - id: warnings-as-errors
    match: '^Treating warnings as errors because process\.env\.CI'
    weight: hint
    category: build
    title: In CI, this build treats warnings as errors
    examples:
      match: ["Treating warnings as errors because process.env.CI = true."]

  - id: failed
    role: wrapper
    match: '^\s*(?:webpack \S+ compiled with \d+ error|[✗x] Build failed in |(?:Error: )?Build failed with \d+ errors?:|Failed to compile\.$|> Build (?:failed because|error occurred)|''[\w:-]+'' errored after |Aborted due to warnings\.|Warning: Task "\S+" failed\.)'
    examples:
      match: ["webpack 5.90.0 compiled with 1 error in 378 ms", "Failed to compile."]

  # Eleventy numbers a chain of errors, and prints it twice. The last is the deepest.
  - id: eleventy
    match: '^\[11ty\] \d\. (?P<message>.+)'
    preceded_by: '^\[11ty\] Problem writing Eleventy templates'
    followed_by: '^\[11ty\] ?$'
    unless: ['^\[11ty\] \d\. (?:Having trouble|\(\S+\))']
    within: 8
    category: build
    title: Eleventy cannot render a template
    examples:
      match: ["[11ty] Problem writing Eleventy templates:\n[11ty] 3. filter not found: money\n[11ty]"]
