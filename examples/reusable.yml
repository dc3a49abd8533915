# Save this once, as .github/workflows/pullwright.yml in your organisation's .github repository.
# Each repository then needs only caller.yml.
name: Pullwright
on:
  workflow_call:
    secrets:
      OPENAI_API_KEY: { required: false }
      ANTHROPIC_API_KEY: { required: false }
      PULLWRIGHT_PRIVATE_KEY: { required: false }
permissions: {}
jobs:
  agent:
    if: >-
      contains(github.event.comment.body, '/agent') || contains(github.event.review.body, '/agent')
      || github.event.label.name == 'agent'
      || (github.event.comment && contains(github.event.issue.labels.*.name, 'agent:question'))
      || (github.event.review.state == 'changes_requested' && startsWith(github.event.pull_request.head.ref, 'agent'))
      || !contains(fromJSON('["none", "cancelled", "skipped", "neutral", "pending"]'),
      github.event.workflow_run.conclusion || github.event.check_run.conclusion || github.event.state || 'none')
    runs-on: ubuntu-latest
    timeout-minutes: 60 # an App's token lasts an hour
    permissions:
      contents: write # push the change
      issues: write # answer on issues
      pull-requests: write # open, review and answer on pull requests
      checks: write # report the verdict of /agent verify
      statuses: read # read commit statuses
      actions: write # read CI logs and re-run failed jobs
    steps:
      # Optional. With an App's token, CI starts by itself and `extends` can read a private .github repository.
      - id: app
        if: vars.PULLWRIGHT_CLIENT_ID != ''
        uses: actions/create-github-app-token@1b10c78c7865c340bc4f6099eb2f838309f1e8c3 # v3.1.1
        with:
          client-id: ${{ vars.PULLWRIGHT_CLIENT_ID }}
          private-key: ${{ secrets.PULLWRIGHT_PRIVATE_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          repositories: ${{ github.event.repository.name }},.github
          permission-contents: write
          permission-issues: write
          permission-pull-requests: write
          permission-checks: write
          permission-statuses: read
          permission-actions: write
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          github-token: ${{ steps.app.outputs.token || github.token }}
          github-login: ${{ steps.app.outputs.app-slug && format('{0}[bot]', steps.app.outputs.app-slug) || '' }}
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
