# What the operating system runs out of, in whichever program's words.
rules:
  - id: disk-full
    match: '(?:[Nn]o space left on device|not enough space on the disk|[Dd]isk quota exceeded)'
    unless: &quoted ['(?i)assert|expect|\bwarn|^\s*[-+>]  ']
    category: resource
    title: The disk is full
    advice: Delete what the job does not need before this step, or use a runner with a larger disk.
    examples:
      match: ["cp: error writing 'dist/app': No space left on device"]
      no_match: ["AssertionError: expected 'No space left on device'"]

  - id: out-of-memory
    match: '(?:[Cc]annot allocate memory|runtime: out of memory|OOMKilled|Out of memory: Kill|signal: killed$)'
    unless: *quoted
    weight: hint
    category: resource
    title: Memory ran out
    examples:
      match: ["bash: fork: Cannot allocate memory"]

  # NCCL gives this as its last error, under the exception that it caused.
  - id: shared-memory
    match: '^(?:E +)?(?P<message>Error while creating shared memory segment .*)|\bunable to (?:write to|resize|allocate shared memory\(shm\) for) file </torch_'
    inner: true
    category: resource
    title: Shared memory ran out
    advice: A container has 64 MB of `/dev/shm` unless it is started with `--shm-size` or `--ipc=host`.
    examples:
      match: ["Error while creating shared memory segment /dev/shm/nccl-a1B2c3 (size 9637888)"]

  - id: open-files
    match: '(?:[Tt]oo many open files|number of file watchers reached)'
    unless: *quoted
    weight: hint
    category: resource
    title: Too many files are open
    examples:
      match: ["OSError: [Errno 24] Too many open files"]

  - id: port-in-use
    match: '(?:[Aa]ddress already in use|port is already allocated)'
    unless: *quoted
    weight: hint
    category: runtime
    title: A port is already in use
    examples:
      match: ["Error: listen EADDRINUSE: address already in use :::3000"]
