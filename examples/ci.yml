name: Pullwright CI
on:
  workflow_run: # zizmor: ignore[dangerous-triggers] the failed commit's code runs only in the sandbox
    workflows: [CI] # the `name` of each workflow to watch
    types: [completed]
  check_run: { types: [completed] } # CI systems other than Actions
  status: # and those that report only commit statuses
permissions: {}
jobs:
  investigate:
    # A success matters too: it marks an earlier diagnosis as resolved.
    if: >-
      !contains(fromJSON('["cancelled", "skipped", "neutral", "pending"]'),
      github.event.workflow_run.conclusion || github.event.check_run.conclusion || github.event.state)
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push a repair
      issues: write # report a failure on the default branch
      pull-requests: write # post the diagnosis
      checks: read # read annotations
      statuses: read # read commit statuses
      actions: write # read logs and re-run failed jobs
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
