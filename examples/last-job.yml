# .github/workflows/ci.yml
name: CI
on: pull_request
permissions: {}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: make test
  whyred:
    needs: [test] # List every other job.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions: {actions: read, checks: read, contents: read, issues: read, statuses: read, pull-requests: write}
    steps:
      - uses: OWNER/whyred@main # zizmor: ignore[unpinned-uses] Put your copy's owner here, and a commit.
        continue-on-error: true # Trouble at GitHub must not turn your CI red.
