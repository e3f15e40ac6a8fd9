babel.log:
  recorded: babel 7, `babel src -d lib`
  causes:
    - rule: bundlers/babel
      category: build
      message: Unexpected token (1:18)
      location: src/cart.js:1

esbuild-missing.log:
  recorded: esbuild 0.28, `esbuild --bundle src/index.js`
  causes:
    - rule: bundlers/esbuild
      category: build
      message: Could not resolve "./cart.js"
      location: src/index.js:1

rollup-export.log:
  recorded: rollup 4.71, `rollup src/index.js`
  causes:
    - rule: bundlers/rollup
      category: build
      message: '"a" is not exported by "src/cart.js", imported by "src/index.js".'
      location: src/index.js:1

sass.log:
  recorded: sass 2.3, `sass src/a.scss`
  causes:
    - rule: bundlers/sass
      category: build
      message: Undefined variable.
      location: src/a.scss:2

vite-export.log:
  recorded: vite 8.4, `vite build`
  causes:
    - rule: bundlers/rolldown
      category: build
      message: '[MISSING_EXPORT] "a" is not exported by "src/cart.js".'
      location: src/index.js:1

vite-missing.log:
  recorded: vite 8.4, `vite build`
  causes:
    - rule: bundlers/rolldown
      category: build
      message: '[UNRESOLVED_IMPORT] Could not resolve ''./cart.js'' in src/index.js'
      location: src/index.js:1

webpack-missing.log:
  recorded: webpack 5.114, `webpack --mode production`
  causes:
    - rule: bundlers/unresolved
      category: build
      message: 'Module not found: Error: Can''t resolve ''./cart.js'' in ''/home/runner/work/shop/shop/src'''
      location: src/index.js:1

webpack-syntax.log:
  recorded: webpack 5.114, `webpack --mode production`
  causes:
    - rule: bundlers/webpack
      category: build
      message: 'Module parse failed: Unexpected token (1:18)'
      location: src/cart.js:1

webpack-warning-and-error.log:
  recorded: webpack 5, `webpack --mode development`
  causes:
    - rule: bundlers/webpack
      category: build
      message: Unexpected token
      location: src/cart.js:1

vite-alias.log:
  recorded: Vite, `vite build`
  causes:
    - rule: bundlers/rolldown
      category: build
      message: Could not load
      location: src/main.js:1
ts-loader.log:
  recorded: webpack 5.114, ts-loader 9.6.2
  causes:
  - rule: tsc/loader
    message: 'TS2322: Type ''string'' is not assignable to type ''number''.'
    location: src/index.ts:1
    reproduce: npm run build

astro-schema.log:
  recorded: Astro 5
  causes:
    - rule: bundlers/astro
      category: build
      message: '[InvalidContentEntryDataError] guides → returns data does not match collection schema.'
      location: src/content/guides/returns.md

nitro-prerender.log:
  recorded: Nitro 2
  causes:
    - rule: bundlers/nitro-prerender
      category: build
      message: '[404] Cannot find any route matching /help/retruns.'

next-warnings.log:
  recorded: Next.js 15
  causes:
    - rule: node/exception
      category: runtime
      message: 'Error: the gateway has no key'

webpack-warning-then-error.log:
  recorded: webpack 5
  causes:
    - rule: node/exception
      category: runtime
      message: 'Error: the release has no name'

eleventy.log:
  recorded: Eleventy 3.1
  causes:
    - rule: bundlers/eleventy
      message: 'filter not found: money'

rollup-not-exported.log:
  recorded: Rollup
  causes:
    - rule: bundlers/rollup
      whole_message: '"rate" is not exported by "src/b.js", imported by "src/a.js".'
