# .github/workflows/report.yml
name: whyred
on: # zizmor: ignore[dangerous-triggers] whyred reads logs, and never checks out or runs the pull request's code.
  workflow_run: {workflows: ["**"], types: [completed]}
  check_run: {types: [completed]}
  status:
  issue_comment: {types: [created]}
permissions: {actions: read, checks: read, contents: read, issues: read, statuses: read, pull-requests: write}
jobs:
  report:
    if: >-
      (github.event_name == 'workflow_run' && github.event.workflow_run.name != github.workflow)
      || github.event_name == 'check_run'
      || (github.event_name == 'status' && github.event.state != 'pending')
      || contains(github.event.comment.body, '/whyred')
    concurrency: >-
      whyred-${{ github.event.workflow_run.event }}-${{ github.event.workflow_run.head_sha
      || github.event.check_run.head_sha || github.event.sha || github.event.comment.id }}
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/whyred@main # zizmor: ignore[unpinned-uses] Put your copy's owner here, and a commit.
