# Use this in place of commands.yml. With a GitHub App's token, CI starts by itself on Pullwright's pull requests.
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
    timeout-minutes: 60 # the token lasts an hour
    steps:
      - id: app
        uses: actions/create-github-app-token@1b10c78c7865c340bc4f6099eb2f838309f1e8c3 # v3.1.1
        with:
          client-id: ${{ vars.PULLWRIGHT_CLIENT_ID }}
          private-key: ${{ secrets.PULLWRIGHT_PRIVATE_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          permission-contents: write
          permission-issues: write
          permission-pull-requests: write
          permission-checks: write
          permission-statuses: read
          permission-actions: write
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          github-token: ${{ steps.app.outputs.token }}
          github-login: ${{ steps.app.outputs.app-slug }}[bot]
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
