# .github/workflows/report.yml
name: whyred
on: # zizmor: ignore[dangerous-triggers] whyred reads logs, and never checks out or runs the pull request's code.
  workflow_run: {workflows: [CI], types: [completed]}
  issue_comment: {types: [created]}
permissions: {actions: read, checks: read, contents: read, statuses: read, pull-requests: write}
concurrency: whyred-${{ github.event.comment.id || github.event.workflow_run.head_sha }}
jobs:
  report:
    if: github.event_name == 'workflow_run' || contains(github.event.comment.body, '/whyred')
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/whyred@main # zizmor: ignore[unpinned-uses] Put your copy's owner here, and a commit.
