broken.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/syntax-error
    category: build
    message: 'SyntaxError: invalid syntax'
    location: broken.py:1
    tests: []
chained.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: runtime
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: []
group.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: runtime
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: []
handled.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: runtime
    message: 'TypeError: the JSON object must be str, bytes or bytearray, '
    location: handled.py:6
    tests: []
outer.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: runtime
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: []
pool.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: runtime
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: []

missing-variable.log:
  recorded: Python 3.11, `python t.py`, framed as an Actions step
  causes:
    - rule: python/missing-variable
      category: configuration
      message: 'KeyError: ''API_TOKEN'''
      location: t.py:2

ignored.log:
  recorded: Python 3.11, `python t.py`, framed as an Actions step
  causes:
    - rule: python/exception
      category: runtime
      message: 'IndexError: list index out of range'
      location: t.py:6

logged-then-raised.log:
  recorded: Python 3.11, `python t.py`, framed as an Actions step
  causes:
    - rule: python/exception
      category: runtime
      message: 'IndexError: list index out of range'
      location: t.py:6

script-assertion.log:
  recorded: Python 3.11, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; python check.py`, framed as an Actions
    step
  causes:
    - rule: python/exception
      category: runtime
      message: 'AssertionError: export is empty'
      location: check.py:2

import-cycle.log:
  recorded: Python 3.11, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; python -m shop.a`, framed as an Actions
    step
  causes:
    - rule: python/exception
      category: runtime
      message: 'ImportError: cannot import name ''x'' from partially initialized module ''shop.b'' (most'
      location: shop/c.py:1
while-logging.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    message: 'FileNotFoundError: [Errno 2]'
    location: upload.py:4
    shows: ['TypeError: can only concatenate']
while-reporting.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    message: "KeyError: 'version'"
    location: release.py:9
    shows: ['AttributeError: ']

pyarrow-memory.log:
  recorded: pytest, PyArrow
  causes:
    - rule: python/out-of-memory
      category: resource
      message: 'pyarrow.lib.ArrowMemoryError: malloc of size 1125899906842624 failed'

duckdb-memory.log:
  recorded: pytest, DuckDB
  causes:
    - rule: python/out-of-memory
      category: resource
      message: '_duckdb.OutOfMemoryException: Out of Memory Error: failed to allocate data of size 1.0 MiB'
