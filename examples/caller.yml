# Use this in place of commands.yml and ci.yml, where your organisation shares reusable.yml.
name: Pullwright
on:
  issue_comment: { types: [created] }
  issues: { types: [labeled] }
  pull_request: { types: [labeled] }
  pull_request_review: { types: [submitted] }
  pull_request_review_comment: { types: [created] }
  workflow_run: # zizmor: ignore[dangerous-triggers] the failed commit's code runs only in the sandbox
    workflows: [CI] # the `name` of each workflow to watch
    types: [completed]
  check_run: { types: [completed] }
  status:
permissions: {}
jobs:
  agent:
    permissions:
      contents: write # push the change
      issues: write # answer on issues
      pull-requests: write # open, review and answer on pull requests
      checks: write # report the verdict of /agent verify
      statuses: read # read commit statuses
      actions: write # read CI logs and re-run failed jobs
    # Put your organisation's name in the next line.
    uses: YOUR_GITHUB_ORG/.github/.github/workflows/pullwright.yml@main # zizmor: ignore[unpinned-uses] it is your own
    secrets:
      OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      PULLWRIGHT_PRIVATE_KEY: ${{ secrets.PULLWRIGHT_PRIVATE_KEY }}
