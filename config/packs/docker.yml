# Docker, BuildKit and Compose. The error inside a failed layer is known to that tool's pack.
rules:
  - id: pull-limit
    match: '(?:toomanyrequests: |TOOMANYREQUESTS: |reached your (?:unauthenticated )?pull rate limit)'
    unless: ['(?i)assert|\bexpect|^\W*warn|\bretrying\b']
    category: infrastructure
    admission: true
    title: The registry's pull limit was reached
    advice: Log in to the registry, or pull from a mirror.
    examples:
      match: ["Error response from daemon: toomanyrequests: You have reached your pull rate limit."]
      no_match: ["AssertionError: 'toomanyrequests: slow down' not in the output"]

  - id: no-image
    match: '^(?:#\d+ ERROR|ERROR|(?:docker: )?Error response from daemon|Error): .*(?:pull access denied|manifest (?:for \S+ not found|unknown)|no match(?:ing manifest)? for (?:platform|linux|windows)|\S+/\S+:\S+: not found$)'
    category: dependency
    title: An image cannot be found
    advice: Check its name, tag and platform. A private image needs a login.
    examples:
      match: ["#2 ERROR: registry.example.org/library/node:99: not found", "Error response from daemon: manifest unknown"]

  - id: credentials
    match: '^(?:(?:Error: )?(?:Username and password|Password|Username) required$|Error: Cannot perform an interactive login|(?:(?:#\d+ )?ERROR: .*|Error response from daemon: .*)?(?:denied: (?:requested access|permission_denied|installation not allowed)|unauthorized: (?:authentication required|unauthenticated|incorrect username|access token)|push access denied|failed to push .*: 40[13] ))'
    category: configuration
    title: The registry refused the job's credentials
    advice: Check the login step and the token's permissions. Pull requests from forks get no secrets.
    examples:
      match: ["Username and password required", "denied: requested access to the resource is denied"]

  - id: missing-file
    match: '^(?:#\d+ ERROR: failed to (?:calculate checksum|compute cache key).*not found|(?:COPY|ADD) failed: |ERROR: .*failed to read dockerfile|(?:ERROR: .*)?unable to prepare context)'
    category: build
    title: A file is not in the build context
    advice: Check the path, and that `.dockerignore` does not exclude it.
    examples:
      match: ['#7 ERROR: failed to calculate checksum of ref a::b: "/dist": not found']

  - id: dockerfile
    match: '^(?:ERROR|Error response from daemon): .*(?:[Dd]ockerfile parse error|invalid reference format|repository name must be lowercase)'
    category: configuration
    title: The Dockerfile or an image's name is invalid
    examples:
      match: ["ERROR: failed to solve: dockerfile parse error on line 4: unknown instruction: RUNN"]

  - id: arguments
    match: '^ERROR: (?:failed to \w+: )*(?:tag is needed when pushing|invalid tag |target stage \S+ could not be found|Multi(?:ple|-platform) .*not supported|Cache export (?:feature )?is (?:currently )?not supported)'
    category: configuration
    title: Docker cannot build as it was asked to
    examples:
      match: ["ERROR: tag is needed when pushing to registry", 'ERROR: failed to solve: target stage "prod" could not be found']

  - id: entrypoint
    match: '^(?:exec \S+: |standard_init_linux\.go:\d+: exec user process caused:? "?)(?:no such file|exec format error|permission denied)'
    category: configuration
    title: The container cannot run its entry point
    advice: Check its `#!` line, its line endings, its mode and the architecture that it was built for.
    examples:
      match: ["exec /entry.sh: no such file or directory"]

  - id: cannot-start
    match: '^(?:docker: )?Error response from daemon: (?:.*: )?(?P<message>(?:exec: "|error mounting |invalid (?:mount config|volume specification)|[Mm]ounts denied|unable to find user |Conflict\. The container name).*)'
    category: configuration
    title: Docker cannot start the container as it was asked to
    examples:
      match:
        - 'docker: Error response from daemon: OCI runtime create failed: exec: "serve": executable file not found in $PATH'
        - 'Error response from daemon: invalid mount config for type "bind": bind source path does not exist: /app/data'

  - id: compose-file
    match: '^(?:(?:ERROR: )?Couldn''t find env file|env file \S+ not found|no configuration file provided|validating \S+\.ya?ml: |ERROR: The Compose file .* is invalid|service "\S+" (?:depends on|refers to) undefined)'
    category: configuration
    title: Compose cannot use its files
    examples:
      match: ["env file /app/.env not found: stat /app/.env: no such file or directory"]

  - id: no-daemon
    match: '^(?:docker: |ERROR: )?(?:Cannot connect to the Docker daemon|failed to connect to the docker API|(?:Got )?permission denied while trying to connect to the [Dd]ocker|error during connect: )'
    category: infrastructure
    title: Docker is not available
    examples:
      match: ["Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?"]

  - id: unhealthy
    role: symptom
    match: '^(?:dependency failed to start: |(?:Failed to initialize,? |Service )container .*(?:failed|unhealthy)|Failed to initialize container )'
    category: runtime
    title: A container did not start
    advice: Its own output says why. `docker compose logs` prints it.
    examples:
      match: ["dependency failed to start: container shop-db-1 is unhealthy"]

  - id: error
    match: '^(?:#\d+ ERROR|docker: Error response from daemon): (?P<message>.*)'
    unless: ['did not complete successfully|executor failed running|cache import|importing cache', 'stderr: Auto-detected mode as \S+$']
    generic: true
    category: runtime
    title: Docker failed
    examples:
      match: ["#5 ERROR: failed to copy: unexpected EOF"]

  - id: daemon-error
    match: '^Error response from daemon: (?P<message>.*)'
    unless: ['No such (?:container|image)|invalid filter']
    generic: true
    weight: hint
    category: runtime
    title: Docker failed
    examples:
      match: ["Error response from daemon: network shop not found"]

  # What a clean-up says of something that is already gone.
  - id: already-gone
    role: symptom
    match: '^Error(?: response from daemon)?: No such (?:container|object|network|volume): '
    weight: hint
    category: runtime
    title: A container is gone
    examples:
      match: ["Error: No such object: shop-db-1"]

  - id: layer-failed
    role: wrapper
    match: '^(?:#\d+ ERROR: (?:process ".*" did not complete successfully|executor failed running)|The command ''.*'' returned a non-zero code)'
    before: 12
    category: build
    title: A step of the image's build failed
    examples:
      match: ['#8 ERROR: process "/bin/sh -c make" did not complete successfully: exit code: 2']

  - id: recap
    role: noise
    match: '^------$'
    followed_by: '^ > \['
    within: 1
    until: '^(?:ERROR|Error|error|failed to solve|executor failed|target )'
    examples:
      match: ["------\n > [3/4] RUN make:"]

  - id: failed
    role: wrapper
    match: '^(?:(?:ERROR: |Error: |error: )?(?:buildx (?:bake |call )?failed with|(?:failed to build: )?(?:target \S+: )?failed to solve)|ERROR: Service \S+ failed to build|\S+ exited with code [1-9]|Aborting on container exit)'
    examples:
      match: ['ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully: exit code: 2']

  - id: progress
    role: noise
    match: '^(?:#\d+ (?:DONE |CACHED$|CANCELED$|\[|sha256:|extracting |transferring |resolve |\.\.\.$)|Step \d+/\d+ : |Unable to find image ''\S+'' locally|View build details: )'
    examples:
      match: ["#9 CANCELED", "Unable to find image 'redis:7' locally"]

  - id: instruction
    role: instruction
    match: '^(?P<file>\S*(?:[Dd]ocker|Container)file[\w.-]*):(?P<line>\d+)$'
    followed_by: '^-----'
    within: 1
    examples:
      match: ["web/Dockerfile:4\n--------------------"]

  - id: fact-pulled
    role: fact
    match: '^Digest: (?P<version>sha256:[0-9a-f]{64})$'
    followed_by: '^Status: .* for (?P<name>\S+)$'
    within: 1
    examples:
      match: ["Digest: sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\nStatus: Downloaded newer image for postgres:16"]

  - id: fact-base-image
    role: fact
    match: '^(?:#\d+ )?\[[^\]]*\d+/\d+\] FROM (?P<name>[^\s@]+)@(?P<version>sha256:[0-9a-f]{64})'
    examples:
      match: ["#4 [1/3] FROM example.org/python:3.12@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"]
