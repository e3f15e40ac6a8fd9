name: whyred
description: Tell a pull request's author why CI is red, in one comment.
branding: {icon: alert-circle, color: red}

outputs:
  state:
    description: passed, failed, pending, excused (every failure is, and all ran), untested (every failure is, but not all ran), or none where there was nothing to report on.
    value: ${{ steps.review.outputs.state }}
  report:
    description: The path of the report, as JSON.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install whyred
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/script/action" install
    - name: Review
      id: review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ github.token }}
        WHYRED_JOB_ID: ${{ job.check_run_id }}
      run: bash "$GITHUB_ACTION_PATH/script/action" run
