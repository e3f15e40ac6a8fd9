# The Python interpreter: tracebacks, chained exceptions, groups and faulthandler.
rules:
  - id: exception
    match: '^[\s+|]*(?:E\s+)?(?:Exception Group |Original )?Traceback \(most recent call last\):'
    followed_by: >-
      ^(?:E   |\s*\| )?(?P<message>(?:[a-z_][\w.<>]*\.)?[A-Z]\w*(?:\.[A-Z]\w*)*(?:: .*|:)?|[a-z_][\w.]*\.(?:\w*error|timeout)(?:: .*)?)$|^\s+(?P<message>(?:[\w.]*(?:Error|Exception)|[a-z_][\w.]*\.[A-Z][a-z]\w+): .*|[A-Z]\w+Error$)
    within: 400
    generic: true
    title: Unhandled exception
    headlines:
      - '`{test}` raised `{error}`'
      - '`{error}` raised in `{file}`'
      - 'Unhandled `{error}`'
      - '`{test}` expected `{expected}` but got `{actual}`'
      - 'Expected `{expected}` but got `{actual}`'
      - '`{test}` failed comparing `{left}` with `{right}`'
      - '`{test}` failed: `{gist}`'
      - '`{gist}` in `{file}`'
      - '`{test}` failed'
    examples:
      match:
        - |
          Traceback (most recent call last):
            File "shop/tax.py", line 4, in rate
              return RATES[country]
          KeyError: 'NL'
        - |
          Traceback (most recent call last):
            File "fetch.py", line 9, in <module>
          socket.timeout: timed out
      no_match: ["Traceback (most recent call last):"]

  # Behind a test runner's progress, or behind whatever a launcher or logger puts before each line.
  - id: prefixed-exception
    match: '[^\s+|E] ?Traceback \(most recent call last\):$'
    followed_by: '(?:^|[\]):|] +)(?P<message>(?:[a-z_][\w.]*\.)?(?:[A-Z]\w*)?(?:Error|Exception)(?:: .*)?)$'
    unless: ['(?:Group|Original) Traceback|^INTERNALERROR']
    within: 200
    generic: true
    weight: hint
    title: Unhandled exception
    examples:
      match: ["(Worker pid=7) Traceback (most recent call last):\n(Worker pid=7) KeyError: 'NL'"]

  - id: prefixed-frame
    role: frame
    match: '[\]):|] +File "(?P<file>[^"]+)", line (?P<line>\d+), in (?P<function>\S+)$'
    generic: true
    examples:
      match: ['(Worker pid=7)   File "shop/tax.py", line 4, in rate']

  # As Rich, Typer, IPython and notebooks print it.
  - id: decorated-exception
    match: '^(?:[╭+]\W+|\w+ +)Traceback \(most recent call last\)(?: \W+)?$'
    followed_by: '^(?P<message>\w+(?:Error|Exception)(?:: .*)?)$'
    within: 400
    generic: true
    title: Unhandled exception
    examples:
      match: ["╭──── Traceback (most recent call last) ────╮\nKeyError: 'NL'", "NameError      Traceback (most recent call last)\nNameError: name 'rate' is not defined"]

  - id: frame
    role: frame
    match: '^(?:INTERNALERROR>)?[\s|E]*File "(?P<file>[^"]+)", line (?P<line>\d+)(?:,? in (?P<function>\S+))?'
    generic: true
    examples:
      match: ['  File "shop/tax.py", line 4, in rate', '  File "/app/run.py", line 12 in main']

  # Cython's path is relative to where the library was built. If it were the project's, the source would follow.
  - id: compiled-frame
    role: frame
    match: '^[\s|E]*File "[^"]+\.(?:pyx|pxd|pxi)", line \d'
    followed_by: '^(?:[\s|E]*File "|(?:E +)?\S)'
    within: 1
    examples:
      match: ["  File \"pandas/_libs/index.pyx\", line 167, in pandas._libs.index.IndexEngine.get_loc\nKeyError: 'tax'"]
      no_match: ["  File \"shop/tax.pyx\", line 4, in shop.tax.rate\n    return RATES[country]"]

  - id: handled
    role: recovered
    match: '^[\s|E]*During handling of the above exception, another exception occurred'
    examples:
      match: ["During handling of the above exception, another exception occurred:"]

  # A slip in the code that reports an error hides that error, which is why the job failed.
  - id: while-reporting
    role: wrapper
    match: '^    (?:\w+\.)*_?(?:print|(?:log|report|notify|print|format)_\w*(?:err|fail|exc)\w*|(?i:_?log(?:ger|ging)?)\.(?:error|exception|critical|warning))\('
    preceded_by: '^During handling of the above exception'
    followed_by: '^(?P<message>(?:Attribute|Type|Name|Key|Index|UnboundLocal|UnicodeEncode)Error: .*)'
    within: 12
    examples:
      match:
        - |
          During handling of the above exception, another exception occurred:
              logger.error("cannot upload: " + error)
          TypeError: can only concatenate str (not "OSError") to str
      no_match:
        - |
          During handling of the above exception, another exception occurred:
              rates = load_defaults(path)
          TypeError: load_defaults() takes 0 positional arguments but 1 was given

  - id: raised-from
    role: wrapper
    match: '^[\s|E]*The above exception was the direct cause of the following exception'
    followed_by: '^(?:E   +|\s*\| )?(?P<message>(?:[a-z_][\w.<>]*\.)?[A-Z]\w*(?:\.[A-Z]\w*)*: .*)$'
    within: 400
    examples:
      match:
        - |
          The above exception was the direct cause of the following exception:

          Traceback (most recent call last):
            File "app.py", line 9, in load
          RuntimeError: could not load the settings

  - id: group
    role: wrapper
    match: '^[\s|E]*[\w.]*ExceptionGroup: .*\(\d+ sub-exceptions?\)'
    examples:
      match: ["  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)"]

  - id: logged
    role: recovered
    match: '^Traceback \(most recent call last\):'
    preceded_by: '^(?:Exception ignored (?:in|on)|--- Logging error ---|(?:ERROR|WARNING):[\w.]+:|\[?\d{4}-\d\d-\d\d.*\b(?:ERROR|WARNING)\b)'
    within: 1
    examples:
      match:
        - "ERROR:shop.cache:cannot warm the cache\nTraceback (most recent call last):"
        - "Exception ignored in: <function Pool.__del__ at 0x7f3a>\nTraceback (most recent call last):"

  - id: warning
    role: noise
    match: '^\s*\S+\.py:\d+: \w*Warning: '
    examples:
      match: ["/app/db.py:12: DeprecationWarning: the connection failed to close"]

  - id: subprocess
    role: wrapper
    match: 'subprocess\.CalledProcessError: Command .* (?:returned non-zero exit status|died with)'
    examples:
      match: ["subprocess.CalledProcessError: Command '['make']' returned non-zero exit status 2."]

  - id: worker
    role: wrapper
    match: '\b(?:BrokenProcessPool|_?RemoteTraceback): ?|^[\sE]*SystemExit: \d+$'
    examples:
      match: ["concurrent.futures.process.BrokenProcessPool: A process in the process pool was terminated abruptly"]

  - id: interrupted
    role: symptom
    match: '^[\sE]*(?P<message>KeyboardInterrupt|BrokenPipeError: .*)$'
    examples:
      match: [KeyboardInterrupt]

  - id: missing-module
    match: '^(?:E\s+|\s*)(?P<message>(?:ModuleNotFoundError|ImportError): No module named ''?(?P<module>[\w.]+).*)'
    weight: hint
    category: dependency
    title: Python cannot import `{module}`
    advice: Add the package that provides `{module}` to what this job installs, or correct the import.
    examples:
      match: ["ModuleNotFoundError: No module named 'yaml'", "E   ImportError: No module named mock"]

  - id: missing-name
    match: '^(?:E\s+|\s*)(?P<message>ImportError: cannot import name ''?(?P<name>\w+).*)'
    unless: ['partially initialized module']
    weight: hint
    category: dependency
    title: Python cannot import `{name}`
    advice: If the module is a dependency's, the installed version does not have that name. If it is yours, look for a rename.
    examples:
      match: ["ImportError: cannot import name 'soft_unicode' from 'markupsafe'"]
      no_match: ["ImportError: cannot import name 'rate' from partially initialized module 'shop.tax'"]

  - id: missing-library
    match: '^(?:E\s+)?(?P<message>(?:Import|OS)Error: (?P<library>\S+): cannot open shared object file.*)'
    weight: hint
    category: dependency
    title: The library `{library}` is missing
    advice: Install the system package that has it, in an earlier step.
    examples:
      match: ["ImportError: libGL.so.1: cannot open shared object file: No such file or directory"]

  - id: version-conflict
    match: '^(?:E\s+|\s*)(?P<message>pkg_resources\.\w*(?:VersionConflict|DistributionNotFound): .*)'
    weight: hint
    category: dependency
    title: An installed package does not meet a requirement
    examples:
      match: ["pkg_resources.VersionConflict: (six 1.9.0 (/app), Requirement.parse('six>=1.12'))"]

  - id: missing-variable
    match: '^(?:E\s+|\s*)(?P<message>KeyError: ''(?P<variable>[A-Z][A-Z\d_]+)'')$'
    preceded_by: 'environ\[|raise KeyError\(key\) from None|<frozen os>|= environ\('
    within: 6
    weight: hint
    category: configuration
    title: The variable `{variable}` is not set
    advice: Set it in the job's environment. Pull requests from forks get no secrets.
    examples:
      match: ["    raise KeyError(key) from None\nKeyError: 'RELEASE_TOKEN'"]
      no_match: ["    return RATES[country]\nKeyError: 'NL'"]

  - id: timeout
    match: '^(?:E\s+)?(?P<message>subprocess\.TimeoutExpired: .*|(?:(?:asyncio|concurrent)[\w.]*\.)?TimeoutError|(?:TimeoutError|socket\.timeout): timed out)$'
    weight: hint
    category: timeout
    title: Something took too long
    examples:
      match: ["subprocess.TimeoutExpired: Command '['make']' timed out after 60 seconds", asyncio.exceptions.TimeoutError, "TimeoutError: timed out"]

  - id: usage
    match: '^[\w. -]+: error: (?:unrecognized arguments|the following arguments are required|argument \S+: |no such option)'
    generic: true
    category: configuration
    title: A program was given wrong arguments
    examples:
      match: ["release.py: error: unrecognized arguments: --out dist"]

  - id: missing-main-module
    match: '^\S*python[\d.]*(?:\.exe)?: (?:No module named (?P<module>\S+)|can''t open file)'
    category: dependency
    title: Python cannot find what it was asked to run
    examples:
      match: ["/usr/bin/python3: No module named pytest"]

  - id: syntax-error
    match: '^(?:E\s+|\s*)(?P<message>(?:SyntaxError|IndentationError|TabError): .*)'
    preceded_by: 'File "(?P<file>[^"<]+\.pyi?)", line (?P<line>\d+)$'
    within: 4
    before: 3
    category: build
    title: Python syntax error
    examples:
      match:
        - |2
            File "shop/tax.py", line 3
              def rate(:
                       ^
          SyntaxError: invalid syntax
      no_match: ["SyntaxError: Unexpected token '}'"]

  - id: out-of-memory
    match: '^(?:E\s+)?(?P<message>(?:(?:[\w.]+\.(?:_Array|Arrow))?MemoryError|[\w.]+\.(?:OutOfMemory(?:Error|Exception)|ObjectStoreFullError))\b.*)'
    unless: ['java\.lang\.|System\.|CUDA|HIP|XPU|MPS|cuda\.']
    category: resource
    title: Python ran out of memory
    examples:
      match: [MemoryError, "numpy._core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array"]
      no_match: ["java.lang.OutOfMemoryError: Java heap space"]

  - id: fatal
    match: '(?P<message>(?:Fatal Python error|Windows fatal exception): .*)'
    until: '^Extension modules:|^=====|^\S*(?:sh|bash): '
    category: crash
    title: The Python interpreter crashed
    headlines: ['`{test}` crashed the Python interpreter']
    examples:
      match: ["tests/test_image.py ..Fatal Python error: Segmentation fault"]

  - id: fatal-in-test
    match: '(?:Fatal Python error|Windows fatal exception): '
    followed_by: '^  File "[^"]+", line \d+ in (?P<test>test_\w+)$'
    within: 100
    generic: true
    weight: hint
    examples:
      match: ["Fatal Python error: Aborted\n  File \"tests/test_image.py\", line 4 in test_decode"]

  - id: fatal-in-thread
    match: '^Current thread 0x[0-9a-f]+ .*\(most recent call first\):'
    preceded_by: '(?P<message>(?:Fatal Python error|Windows fatal exception): .*)'
    within: 400
    inner: true
    category: crash
    title: The Python interpreter crashed
    examples:
      match: ["Fatal Python error: Aborted\n\nCurrent thread 0x00007f43a7e20b80 (most recent call first):"]

  - id: bare-exception
    match: '^(?P<message>(?:[a-z_][\w.]*\.)?[A-Z]\w*(?:Error|Exception): \S.*)'
    preceded_by: '^\s*File "[^"]+", line \d+'
    within: 4
    before: 4
    generic: true
    weight: hint
    title: Unhandled exception
    examples:
      match:
        - |2
            File "shop/tax.py", line 4, in rate
              return RATES[country]
          KeyError: 'NL'

  - id: fact-version
    role: fact
    category: build
    match: '^(?:Successfully set ?up (?:CPython|PyPy) \(|platform \w+ -- Python |Python )(?P<version>\d+\.\d+\.\w+)(?:[),]|$)'
    name: Python
    examples:
      match: ["Successfully set up CPython (3.11.7)", "Python 3.11.7", "platform linux -- Python 3.11.7, pytest-8.3.5"]
