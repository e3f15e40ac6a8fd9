# Paths of code that is not the project's. A failure is placed in the project's own code where a frame allows it.
# An `installed` capture marks a package, which may be the project's installed self, and is the part worth showing.
rules:
  - id: python-packages
    role: third-party
    match: '(?:^|/)(?P<installed>(?:site|dist)-packages/.*)'
    unless: ['-packages/(?:setuptools|hatchling|flit_core|poetry/core|pyproject_hooks)/']
    examples:
      match: ["/app/.venv/lib/python3.12/site-packages/shop/tax.py"]

  # Unlike other installed code, a build backend is never the project's installed self.
  - id: build-backends
    role: third-party
    match: '-packages/(?:setuptools|hatchling|flit_core|poetry/core|pyproject_hooks)/'
    examples:
      match: ["/usr/lib/python3/dist-packages/setuptools/build_meta.py"]

  - id: node-modules
    role: third-party
    match: '^(?:.*/)?(?P<installed>node_modules/.*)'
    examples:
      match: ["node_modules/express/lib/router.js"]

  - id: packages
    role: third-party
    match: '(?:^|/)(?P<installed>(?:vendor|gems|pkg/mod|\.cargo|_deps|\.m2|\.gradle)/.*)'
    examples:
      match: ["/go/pkg/mod/example.org/tax@v1.0.0/tax.go", "vendor/acme/tax/Rate.php"]
      no_match: ["shop/vendors/list.py"]

  - id: nix
    role: third-party
    match: '^/(?:nix|gnu)/'
    examples:
      match: ["/nix/store/0c5k-glibc-2.40/include/stdio.h"]

  - id: no-file
    role: third-party
    match: '^(?:<|node:|internal/.*\.js$)'
    examples:
      match: ["<frozen importlib._bootstrap>", "node:internal/modules/cjs/loader"]

  - id: unix
    role: third-party
    match: '^/(?:usr|lib(?:32|64|exec)?|opt/homebrew)/'
    unless: ['^/usr/(?:local/)?(?:src|app)/']
    examples:
      match: ["/usr/include/stdio.h", "/usr/local/go/src/fmt/print.go"]
      no_match: ["/usr/src/app/main.py", "/library/main.py"]

  - id: macos-and-windows
    role: third-party
    match: '^/Applications/|/Xcode[^/]*\.app/|Program Files'
    examples:
      match: ["C:/Program Files/dotnet/sdk/Microsoft.Common.targets"]

  - id: runner
    role: third-party
    match: '(?:^|/)(?:hostedtoolcache|_actions)/|/(?:_temp|_tool)/'
    examples:
      match: ["/home/runner/work/_actions/acme/lint/v1/index.js"]

  - id: python
    role: third-party
    match: '(?:^|/)\.?venv/|/(?:lib/(?:python|pypy)[\d.]*|_pytest|pluggy)/'
    examples:
      match: ["/opt/conda/lib/python3.12/json/decoder.py", ".venv/bin/pytest"]

  - id: ruby
    role: third-party
    match: '/(?:lib/ruby|\.rvm)/'
    examples:
      match: ["/opt/rubies/3.3/lib/ruby/3.3.0/set.rb"]

  - id: rust
    role: third-party
    match: '^/rustc/|(?:^|/)\.rustup/'
    examples:
      match: ["/rustc/90b35a62/library/core/src/panicking.rs"]

  - id: go
    role: third-party
    match: '/\.gimme/|(?:^|/)src/(?:runtime|testing|reflect)/\w+\.(?:go|s)$'
    examples:
      match: ["/opt/go/src/testing/testing.go"]

  - id: c
    role: third-party
    match: '^\.\./(?:sysdeps|csu|nptl)|/(?:libsanitizer|compiler-rt|include/c\+\+)/'
    examples:
      match: ["../sysdeps/nptl/libc_start_call_main.h"]
