bad-revision.log:
  recorded: git 2.39, `git diff origin/main...HEAD`
  causes:
    - rule: git/missing-revision
      category: configuration
      message: 'fatal: ambiguous argument ''origin/main...HEAD'': unknown revision or path not in the'

commitlint.log:
  recorded: commitlint 19, `echo "added stuff" | commitlint`
  causes:
    - rule: linters/commit-message
      category: lint
      message: subject may not be empty [subject-empty]

conflict.log:
  recorded: git 2.39, `git merge other`
  causes:
    - rule: git/conflict
      category: configuration
      message: 'CONFLICT (content): Merge conflict in a.txt'
      location: a.txt

diff-exit-code.log:
  recorded: git 2.39, `git diff --exit-code`
  causes:
    - rule: git/diff
      category: lint
      message: diff --git a/a.txt b/a.txt
      location: a.txt
      shows: ['+2']

dirty.log:
  recorded: git 2.39, `git status && git diff --quiet`
  causes:
    - rule: git/dirty
      category: lint
      message: 'modified:   a.txt'
      location: a.txt

forbidden.log:
  recorded: git 2.39, `git clone http://127.0.0.1:43867/403/shop.git`
  causes:
    - rule: git/credentials
      category: configuration
      message: 'fatal: unable to access ''http://127.0.0.1:43867/403/shop.git/'': The requested URL'

identity.log:
  recorded: git 2.39, `env -u GIT_AUTHOR_EMAIL -u GIT_AUTHOR_NAME git -c user.useConfigOnly=true commit --allow-empty -m update`
  causes:
    - rule: git/identity
      category: configuration
      message: Author identity unknown

no-branch.log:
  recorded: git 2.39, `git clone -b release . copy`
  causes:
    - rule: git/missing-remote-ref
      category: configuration
      message: 'fatal: Remote branch release not found in upstream origin'

porcelain.log:
  recorded: git 2.39, `git status --porcelain; test -z "$(git status --porcelain)"`
  causes:
    - rule: git/dirty-short
      category: lint
      message: M a.txt
      location: a.txt

refused.log:
  recorded: git 2.39, `git clone http://packages.example.org:19099/shop.git`
  causes:
    - rule: network/refused
      category: infrastructure
      message: 'fatal: unable to access ''http://packages.example.org:19099/shop.git/'': Failed to connect to'

rejected.log:
  recorded: git 2.39, `git push origin main`
  causes:
    - rule: git/rejected
      category: configuration
      message: '! [rejected]        main -> main (non-fast-forward)'

patch.log:
  recorded: GNU patch, `rm build/stale.lock || true; curl -sS http://127.0.0.1:$PORT/cache || echo "cache unavailable, continuing"; tar czf old.tgz reports || true; patch -p1 < f.patch`, framed as an Actions
    step
  causes:
    - rule: git/patch
      category: configuration
      message: 'Hunk #1 FAILED at 1.'
fetched.log:
  recorded: git 2.39.5, in a script that fetches a commit which it lacks
  causes:
  - rule: shell/missing-file

generated-patch.log:
  recorded: git 2.39.5, `sh generate.sh && git diff --exit-code`
  causes:
    - rule: git/diff
      location: rates.txt
      whole_message: diff --git a/rates.txt b/rates.txt
      occurrences: 1
      shows:
        - +rate_71
