# The TypeScript compiler, the tools that pass on its errors, and Flow.
rules:
  - id: error
    match: '^\s*(?:\[[A-Z]+\] +)?(?:Error: |ERROR in )?(?P<file>[^\s:][^:]*?\.(?:[cm]?[jt]sx?|vue|svelte|astro|json|html))(?:\((?P<line>\d+),\d+\):|:(?P<line>\d+):\d+ -) (?P<message>error (?:TS|NG)\d+: .*)'
    category: build
    title: TypeScript error
    headlines:
      - 'TypeScript rejects {files} files'
      - 'TypeScript rejects `{file}`'
    reproduce: npx tsc --noEmit
    examples:
      match:
        - "src/order.ts(2,36): error TS2339: Property 'amount' does not exist on type 'Order'."
        - "src/order.ts:2:36 - error TS2339: Property 'amount' does not exist on type 'Order'."

  - id: project
    match: '^\s*error TS\d+: '
    category: build
    title: TypeScript error
    examples:
      match: ["error TS2688: Cannot find type definition file for 'node'."]

  - id: loader
    match: '^\s*(?P<message>TS\d{4,5}: .*)'
    preceded_by: 'ERROR in (?:\[[\w-]+\] )?(?P<file>[^\s(:]+)[(:](?P<line>\d+)'
    within: 2
    before: 1
    category: build
    title: TypeScript error
    examples:
      match: ["ERROR in src/order.ts:2:36\nTS2339: Property 'amount' does not exist on type 'Order'."]

  - id: ts-node
    match: '^(?P<file>\S+\.tsx?) \((?P<line>\d+),\d+\): (?P<message>.* \(\d{4,5}\))$'
    category: build
    title: TypeScript error
    examples:
      match: ["src/order.ts (2,36): Property 'amount' does not exist on type 'Order'. (2339)"]

  - id: next
    match: '^(?P<message>Type error: .*)'
    preceded_by: '^(?P<file>\S+\.tsx?):(?P<line>\d+):\d+$'
    within: 1
    before: 1
    category: build
    title: TypeScript error
    examples:
      match: ["./app/page.tsx:4:9\nType error: Type 'string' is not assignable to type 'number'."]

  - id: svelte
    match: '^Error: (?P<message>.* \((?:ts|js|svelte|css)\))$'
    preceded_by: '^(?P<file>\S+):(?P<line>\d+):\d+$'
    within: 1
    before: 1
    category: build
    title: svelte-check found errors
    examples:
      match: ["/app/Cart.svelte:2:9\nError: Type 'string' is not assignable to type 'number'. (ts)"]

  - id: flow
    match: '^Error [-┈]{3,} (?P<file>\S+?):(?P<line>\d+):\d+$'
    followed_by: '^(?P<message>\S.*)'
    within: 2
    category: build
    title: Flow found type errors
    examples:
      match: ["Error ------------ src/cart.js:4:10\n\nCannot return `total` because string is incompatible with number."]

  - id: totals
    role: wrapper
    match: '^(?:Errors  Files$|TSError: )'
    examples:
      match: ["TSError: ⨯ Unable to compile TypeScript:"]
