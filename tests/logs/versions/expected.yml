pip.log:
  recorded: pip 23.2, `pip install -e .` and then `pip install six==1.17.0`
  causes: []
  facts:
    python-dateutil: 2.8.2
    typing-extensions: 4.12.2
    Python: 3.11.7
    six: 1.17.0

uv.log:
  recorded: uv 0.14, `uv sync`
  causes: []
  facts:
    Python: 3.11.7
    python-dateutil: 2.8.2
    six: 1.17.0
    typing-extensions: 4.12.2

poetry.log:
  recorded: Poetry 2.5, `poetry install` and then `poetry update`
  causes: []
  facts:
    six: 1.17.0
    typing-extensions: 4.12.2
    python-dateutil: 2.8.1

conda.log:
  recorded: conda, `conda create -q -y libzlib`
  causes: []
  facts:
    libzlib: 1.3.2

micromamba.log:
  recorded: micromamba, three lines of `micromamba create -y`
  causes: []
  facts:
    libzlib: 1.3.2
    libgomp: 16.2.0
    zstd: 1.5.7

pnpm.log:
  recorded: pnpm 10, `pnpm install`
  causes: []
  facts:
    debug: 4.3.4
    '@types/ms': 0.7.34

yarn-1.log:
  recorded: Yarn 1.22, `yarn add is-number@7.0.0`
  causes: []
  facts:
    debug: 4.3.4
    '@types/ms': 0.7.34
    is-number: 7.0.0
    ms: 2.1.2

yarn-4.log:
  recorded: Yarn 4.19, `yarn install`
  causes: []
  facts:
    debug: 4.3.4
    '@types/ms': 0.7.34
    ms: 2.1.2

cargo.log:
  recorded: Rust 1.95, `rustc --version` and `cargo check`
  causes: []
  facts:
    Rust: 1.95.0
    tax: 1.0.11

go.log:
  recorded: Go 1.26, `go version` and `go get`
  causes: []
  facts:
    Go: 1.26.3
    example.org/tax: v1.6.0

apt.log:
  recorded: Debian 12, `apt-get -s install make` and `dpkg -i`
  causes: []
  facts:
    make: 4.3-4.1
    libtax1: 1:0.2.5-1

bundler.log:
  recorded: Bundler 4.0, `bundle install --local`, and again with `--verbose`
  causes: []
  facts:
    Ruby: 4.0.6
    till: 1.2.3
    tax: 1.2.3
    bundler: 4.0.16

gcc.log:
  recorded: GCC 12, `gcc --version`
  causes: []
  facts:
    gcc: 12.2.0

runner.log:
  written: Not recorded, since only GitHub's runner and its setup actions print these. Written in the formats of actions/runner.
  causes: []
  facts:
    runner image: 20260413.86.1
    runner system: ubuntu-24.04
    secrets: None
    actions/checkout@v4: '1111111111111111111111111111111111111111'
    actions/cache@v4: '2222222222222222222222222222222222222222'
    acme/ci/.github/workflows/test.yml@refs/tags/v1: '3333333333333333333333333333333333333333'
    Python: 3.12.9
    Node.js: 20.20.2
    Java: 17.0.18

docker.log:
  written: Not recorded, since it takes a Docker engine. Written in the formats of `docker pull` and BuildKit.
  causes: []
  facts:
    postgres:16: sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    example.org/library/python:3.12: sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb

yarn-3.log:
  recorded: Yarn 3, `yarn install`
  causes: []
  facts:
    debug: 4.3.4
    '@types/ms': 0.7.34
    ms: 2.1.2

npm.log:
  recorded: npm, `npm install` and then `npm ls`
  causes: []
  facts:
    uuid: 3.4.0
