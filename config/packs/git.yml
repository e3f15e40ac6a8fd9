# Git, and jobs that fail because running a generator changed tracked files.
rules:
  - id: conflict
    match: '^CONFLICT \([\w/ ]+\): (?:Merge conflict in (?P<file>.*))?'
    category: configuration
    title: The branches conflict
    advice: Merge or rebase onto the base branch, and resolve the conflicts.
    examples:
      match: ["CONFLICT (content): Merge conflict in src/tax.js"]

  - id: patch
    match: '^(?:Hunk #\d+ FAILED at |error: patch failed: (?P<file>\S+):(?P<line>\d+)$)'
    weight: hint
    category: configuration
    title: A patch does not apply
    advice: Make it again from the file as it is now.
    examples:
      match: ["Hunk #1 FAILED at 12.", "error: patch failed: src/tax.c:12"]

  - id: credentials
    match: '^(?:(?:Error: )?fatal: (?:could not read (?:Username|Password)|Authentication failed|repository ''.*'' not found|unable to access .*error: 40[13])|remote: (?:Permission to \S+ denied|Write access to repository not granted|Invalid username or|Repository not found)|\S+: Permission denied \(publickey|Permission denied \(publickey|Host key verification failed|ERROR: Repository not found)'
    category: configuration
    title: Git was refused access
    advice: Check the job's token or key, and its `permissions`. Pull requests from forks get no secrets and cannot push.
    examples:
      match: ["remote: Permission to acme/shop.git denied to github-actions[bot].", "git@example.org: Permission denied (publickey)."]

  - id: missing-revision
    match: '^(?:Error: )?(?:fatal: (?:ambiguous argument .*unknown revision|bad (?:revision|object)|[Ii]nvalid (?:revision range|symmetric difference|object name|reference)|[Nn]ot a valid (?:object|commit) name|\S+: no merge base)|error: pathspec .* did not match)'
    weight: hint
    category: configuration
    title: Git cannot find a branch or commit
    advice: 'A shallow clone has little history. Fetch more, as with `fetch-depth: 0`.'
    examples:
      match: ["fatal: ambiguous argument 'origin/main...HEAD': unknown revision or path not in the working tree."]

  - id: missing-remote-ref
    match: '^(?:Error: )?(?:fatal: (?:[Cc]ouldn''t find remote ref|Remote branch \S+ not found|reference is not a tree|remote error: upload-pack: not our ref)|A branch or tag with the name .* could not be found)'
    category: configuration
    title: The remote has no such branch or commit
    advice: It may have been deleted or force-pushed, or a submodule's commit was never pushed.
    examples:
      match: ["fatal: couldn't find remote ref refs/heads/release"]

  - id: rejected
    match: '^(?: ! \[(?:remote )?rejected\] |remote: error: GH\d+: )'
    category: configuration
    title: The push was rejected
    examples:
      match: [" ! [rejected]        main -> main (non-fast-forward)"]

  - id: identity
    match: '^(?:Author|Committer) identity unknown$'
    category: configuration
    title: Git has no name to commit under
    advice: Set `user.name` and `user.email` with `git config` first.
    examples:
      match: [Author identity unknown]

  - id: ownership
    match: '^fatal: (?:detected dubious ownership|unsafe repository)'
    weight: hint
    category: configuration
    title: The checkout belongs to another user
    advice: Add it to `safe.directory` with `git config --global`.
    examples:
      match: ["fatal: detected dubious ownership in repository at '/src'"]

  - id: transfer
    match: '^(?:Error: )?(?:error: RPC failed|fatal: (?:early EOF|[Tt]he remote end hung up unexpectedly)|batch response: .*(?:quota|budget))'
    unless: ['HTTP [45]\d\d']
    weight: hint
    category: infrastructure
    title: Git's transfer failed
    examples:
      match: ["error: RPC failed; curl 92 HTTP/2 stream 0 was not closed cleanly"]

  - id: fatal
    match: '^fatal: [^\[]*\b(?:git|repository|branch|commit|refs?|tags?|remote|submodule|pathspec|HEAD|merge|unable to access|No names found)\b'
    generic: true
    weight: hint
    category: configuration
    title: Git failed
    examples:
      match: ["fatal: not a git repository (or any of the parent directories): .git"]
      no_match: ["fatal: the price index is corrupt"]

  # 128 is the exit code of Git's fatal errors.
  - id: confirmed-fatal
    match: '^fatal: '
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with(?: status)?|Exited with code(?: exit status)?) 128\b'
    within: 10
    generic: true
    category: configuration
    title: Git failed
    examples:
      match: ["fatal: tag 'v1.0' already exists\n##[error]Process completed with exit code 128."]

  - id: nothing-to-commit
    role: symptom
    match: '^nothing (?:added )?to commit'
    followed_by: '^(?:Error: )?Process completed with exit code 1\.|^The command "git commit'
    within: 2
    category: configuration
    title: There was nothing to commit
    advice: Commit only when `git diff --cached --quiet` fails.
    examples:
      match: ["nothing to commit, working tree clean\n##[error]Process completed with exit code 1."]

  - id: diff
    match: '^diff --git a/\S+ b/(?P<file>\S+)$'
    until: '^(?:[^-+ @\t\\inod]|diff |i[^n]|n[^e]|o[^l]|d[^e])'
    category: lint
    title: &changed The job changed tracked files
    advice: &regenerate Run the job's generator or formatter yourself, and commit the result.
    examples:
      match: ["diff --git a/api/client.go b/api/client.go"]

  - id: plain-diff
    match: '^--- \S*[./]\S+(?:\s|$)'
    followed_by: '^\+\+\+ \S'
    within: 1
    until: '^[^-+ @\t\\]'
    generic: true
    title: Files differ
    examples:
      match: ["--- docs/cli.md\n+++ /tmp/cli.md"]
      no_match: ["--- Expected\n+++ Actual"]

  - id: whitespace
    match: '^(?P<file>[^\s:]+):(?P<line>\d+): (?P<message>trailing whitespace|new blank line at EOF|space before tab in indent|leftover conflict marker)\.?$'
    category: lint
    title: '`git diff --check` found problems'
    examples:
      match: ["shop/tax.py:3: trailing whitespace."]

  - id: dirty
    match: '^\s+(?P<message>(?:modified|deleted): +(?P<file>\S+))'
    preceded_by: '^(?:# )?Changes not staged for commit'
    weight: hint
    before: 4
    category: lint
    title: *changed
    advice: *regenerate
    examples:
      match: ["Changes not staged for commit:\n\tmodified:   api/client.go"]

  - id: dirty-short
    match: '^ [MD] (?P<file>\S+)$'
    weight: hint
    category: lint
    title: *changed
    advice: *regenerate
    examples:
      match: [" M api/client.go"]

  - id: stale
    match: '(?:(?: is| are) (?:not up.to.date|out of (?:date|sync))|[Uu]ncommitted changes|(?:tree|directory|repository) is (?:dirty|not clean))'
    unless: ['(?i)\bwarn|assert|expect|^\W*(?:note|info|if|echo)\b|\bno uncommitted|version of']
    weight: hint
    category: lint
    title: Generated files are out of date
    advice: *regenerate
    examples:
      match: ["The API client is out of date. Run `make client`."]
      no_match: ["Warning: your version of Bundler is out of date"]

  - id: failed
    role: wrapper
    match: '^(?:error: (?:failed to push some refs|could not apply)|Automatic merge failed|fatal: Could not read from remote repository|Failed to clone .* a second time)'
    examples:
      match: ["Automatic merge failed; fix conflicts and then commit the result."]

  - id: hint
    role: noise
    match: '^(?:hint: |  \(use "git |no changes added to commit|Please make sure you have the correct access rights)'
    examples:
      match: ["hint: Updates were rejected because the tip of your current branch is behind"]

  # BuildKit and scripts ask whether they have a commit, and fetch it if not.
  - id: fetched-after-all
    role: noise
    match: '^fatal: Not a valid object name \S+\^\{commit\}$'
    followed_by: '^From \S+$'
    within: 1
    examples:
      match: ["fatal: Not a valid object name 4f2a9c1^{commit}\nFrom https://example.org/shop"]
      no_match: ["fatal: Not a valid object name 4f2a9c1^{commit}\nmake: *** [diff] Error 128"]
