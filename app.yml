# The GitHub App manifest. /setup adds this server's URLs and registers it; `whyred doctor` checks against it.
name: whyred
description: Tells a pull request's author why CI is red, in one comment.
public: false

default_permissions:
  actions: read # Runs, jobs and logs. With `write`, which is optional, whyred can also re-run jobs.
  checks: read # Other CIs' check runs, and annotations.
  contents: read # The config file, and whether a path in a log is one of the repository's files.
  issues: read # The `issue_comment` event that carries commands, and whether a known issue is closed.
  metadata: read
  pull_requests: write # The comment, and reactions to commands.
  statuses: read

default_events:
  - check_run
  - check_suite
  - issue_comment
  - pull_request
  - status
  - workflow_job
  - workflow_run
