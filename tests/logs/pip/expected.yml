conflict.log:
  recorded: pip 23.2, `pip install --dry-run -I requests==2.31.0 idna==2.0`
  causes:
    - rule: pip/conflict
      category: dependency
      message: Cannot install idna==2.0 and requests==2.31.0 because these package versions have
      shows: [requests 2.31.0 depends on idna]

hash.log:
  recorded: pip 23.2, `pip install --dry-run -I -r requirements.txt`
  causes:
    - rule: pip/hash
      category: dependency
      message: 'ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE. If you have'
      shows: [Expected sha256]

metadata.log:
  recorded: pip 23.2, `pip wheel --no-build-isolation .`
  causes:
    - rule: pip/build-exception
      category: dependency
      message: 'FileNotFoundError: [Errno 2] No such file or directory: ''VERSION'''
      location: setup.py:1

no-file.log:
  recorded: pip 23.2, `pip install -r requirements-dev.txt`
  causes:
    - rule: pip/bad-request
      category: configuration
      message: 'ERROR: Could not open requirements file: [Errno 2] No such file or directory:'

no-version.log:
  recorded: pip 23.2, `pip install --dry-run six==99`
  causes:
    - rule: pip/no-version
      category: dependency
      message: 'Could not find a version that satisfies the requirement six==99 (from versions: 0.9.0,'

python-version.log:
  recorded: pip 23.2, `pip install --dry-run --no-build-isolation .`
  causes:
    - rule: pip/python-version
      category: dependency
      message: 'Package ''shop'' requires a different Python: 3.11.7 not in ''>=3.13'''

refused.log:
  recorded: pip 23.2, `pip install --retries 1 -i http://127.0.0.1:19099/simple six==1.15.0`
  causes:
    - rule: pip/index-unreachable
      category: infrastructure
      message: '''NewConnectionError(''<pip._vendor.urllib3.connection.HTTPConnection object at'

wheel.log:
  recorded: pip 23.2, `pip wheel --no-build-isolation .`
  causes:
    - rule: cc/error
      category: build
      message: 'shopdb.h: No such file or directory'
      location: fast.c:1

flit.log:
  recorded: pip, `pip install .` with flit_core
  causes:
    - rule: pip/build-exception
      category: dependency
      message: description must be specified

hatchling.log:
  recorded: pip, `pip install .` with hatchling
  causes:
    - rule: pip/build-exception
      category: dependency
      message: Unable to determine which files
bad-authors.log:
  recorded: build 1.6.1, setuptools 65.5.0
  causes:
  - rule: pip/backend-exception
    message: 'config: `project.authors[{data__authors_x}]`. — `project.authors[{data__authors_x}]` must be object'
    location: null
    reproduce: null
bad-requirement.log:
  recorded: pip 23.2.1
  causes:
  - rule: pip/bad-request
    message: 'ERROR: Invalid requirement: ''black=24.1'' (from line 2 of requirements.txt)'
    location: requirements.txt:2
    reproduce: null

flit-no-module.log:
  recorded: pip, Flit
  causes:
    - rule: pip/build-exception
      category: dependency
      message: 'ValueError: No file/folder found for module shop'

maturin-no-manifest.log:
  recorded: pip, maturin
  causes:
    - rule: pip/build-exception
      category: dependency
      message: Can't find /home/runner/work/shop/shop/Cargo.toml (in /home/runner/work/shop/shop)
