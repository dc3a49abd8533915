name: Pullwright
on:
  issue_comment: { types: [created] }
  issues: { types: [labeled] }
  pull_request: { types: [labeled] }
  pull_request_review: { types: [submitted] }
  pull_request_review_comment: { types: [created] }
permissions: {}
jobs:
  agent:
    if: >-
      contains(github.event.comment.body, '/agent') || contains(github.event.review.body, '/agent')
      || github.event.label.name == 'agent'
      || (github.event.comment && contains(github.event.issue.labels.*.name, 'agent:question'))
      || (github.event.review.state == 'changes_requested' && startsWith(github.event.pull_request.head.ref, 'agent'))
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push the change
      issues: write # answer on issues
      pull-requests: write # open, review and answer on pull requests
      checks: write # report the verdict of /agent verify
      statuses: read # read commit statuses
      actions: write # read CI logs and re-run failed jobs
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
