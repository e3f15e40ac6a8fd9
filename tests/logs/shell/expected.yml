bad-archive.log:
  recorded: tar 1.34, `tar xzf tool.tgz`
  causes:
    - rule: shell/bad-archive
      category: dependency
      message: 'gzip: stdin: not in gzip format'

dash.log:
  recorded: dash 0.5, `sh -e ci.sh`
  causes:
    - rule: shell/not-found
      category: configuration
      message: 'ci.sh: 1: shopctl: not found'

denied.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/not-executable
      category: configuration
      message: 'ci.sh: line 2: ./run.sh: Permission denied'

disk-full.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: system/disk-full
      category: resource
      message: 'cp: error writing ''/dev/full'': No space left on device'

killed.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/killed
      category: resource
      message: 'ci.sh: line 1: 16663 Killed                  sh -c ''kill -9 $$'''

missing-file.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/missing-file
      category: configuration
      message: 'cp: cannot stat ''dist/app.js'': No such file or directory'

no-directory.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/missing-file
      category: configuration
      message: 'ci.sh: line 1: cd: web: No such file or directory'

not-found.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/not-found
      category: configuration
      message: 'ci.sh: line 2: shopctl: command not found'

required.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/unset-variable
      category: configuration
      message: 'ci.sh: line 1: API_TOKEN: must be set'

segfault.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/crashed
      category: crash
      message: 'ci.sh: line 1: 16665 Segmentation fault      sh -c ''kill -SEGV $$'''

shellcheck-gcc.log:
  recorded: shellcheck 0.11, `shellcheck -f gcc deploy.sh`
  causes:
    - rule: shellcheck/one-line
      category: lint
      message: Use 'cd ... || exit' or 'cd ... || return' in case cd fails. [SC2164]
      location: deploy.sh:2
      reproduce: shellcheck deploy.sh

shellcheck.log:
  recorded: shellcheck 0.11, `shellcheck deploy.sh`
  causes:
    - rule: shellcheck/finding
      category: lint
      message: 'SC2164 (warning): Use ''cd ... || exit'' or ''cd ... || return'' in case cd fails.'
      location: deploy.sh:2
      reproduce: shellcheck deploy.sh

shfmt.log:
  recorded: shfmt 3, `shfmt -d .`
  causes:
    - rule: shellcheck/unformatted
      category: lint
      message: '--- deploy.sh.orig'
      location: deploy.sh

syntax.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/syntax-error
      category: configuration
      message: 'ci.sh: line 3: syntax error: unexpected end of file'

tolerated.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/not-found
      category: configuration
      message: 'ci.sh: line 3: shopctl: command not found'

unbound.log:
  recorded: bash 5.2, `bash -e ci.sh`
  causes:
    - rule: shell/unset-variable
      category: configuration
      message: 'ci.sh: line 2: DEPLOY_BUCKET: unbound variable'

checked-variable.log:
  recorded: bash 5.2, `rm old.log || true; ls dist || true; if [ -z "$NPM_TOKEN" ]; then echo "NPM_TOKEN is not set"; exit 1; fi`, framed as an Actions step
  causes:
    - rule: shell/required-variable
      category: configuration
      message: NPM_TOKEN is not set

clean-up.log:
  recorded: bash 5.2, `trap "rm stub.pid; tar czf r.tgz reports || true" EXIT; git init -q .; git checkout release`, framed as an Actions step
  causes:
    - rule: git/missing-revision
      category: configuration
      message: 'error: pathspec ''release'' did not match any file(s) known to git'

file-exists.log:
  recorded: bash 5.2, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; touch out; mkdir out`, framed as an Actions
    step
  causes:
    - rule: shell/misused
      category: configuration
      message: 'mkdir: cannot create directory ‘out’: File exists'

script-line.log:
  recorded: bash 5.2, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; bash ci/build.sh`, framed as an Actions
    step
  causes:
    - rule: shell/missing-file
      category: configuration
      message: 'ci/build.sh: line 2: cd: web: No such file or directory'
      location: ci/build.sh:2

awk.log:
  recorded: mawk, framed as an Actions step
  causes:
    - rule: unknown/best-guess
      message: syntax error at or near end of line
      location: a.awk:2
