build.log:
  recorded: uv 0.13, `uv venv -q && uv pip install .`
  causes:
    - rule: cc/error
      category: build
      message: 'shopdb.h: No such file or directory'
      location: fast.c:1

conflict.log:
  recorded: uv 0.13, `uv lock`
  causes:
    - rule: uv/conflict
      category: dependency
      message: Because requests==2.31.0 depends on idna>=2.5 and your project depends on idna==2.0, we

no-command.log:
  recorded: uv 0.13, `uv run shopctl`
  causes:
    - rule: uv/no-command
      category: configuration
      message: 'error: Failed to spawn: shopctl'

refused.log:
  recorded: uv 0.13, `uv lock --default-index http://127.0.0.1:19099/simple`
  causes:
    - rule: network/refused
      category: infrastructure
      message: 'error: Failed to fetch: http://127.0.0.1:19099/simple/six/'

stale-lock.log:
  recorded: uv 0.13, `uv sync --locked`
  causes:
    - rule: uv/stale-lock
      category: dependency
      message: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.
      reproduce: uv lock --check

no-module.log:
  recorded: uv, `uv sync` with uv_build
  causes:
    - rule: uv/backend-error
      category: dependency
      message: Expected a Python module

hatchling.log:
  recorded: uv, `uv sync` with hatchling
  causes:
    - rule: python/exception
      category: dependency
      message: Unable to determine which files

bad-pyproject.log:
  recorded: uv, `uv sync`
  causes:
    - rule: toml/invalid
      category: configuration
      message: 'invalid type: floating point'
      location: pyproject.toml:3

setuptools.log:
  recorded: uv, `uv sync` with setuptools
  causes:
    - rule: pip/setup-error
      category: dependency
      message: Multiple top-level packages
bad-wheel.log:
  recorded: uv 0.13.15
  causes:
  - rule: unknown/best-guess
    message: '— Failed to read from zip file: unable to locate the end of central directory record'
    location: null
    reproduce: null
