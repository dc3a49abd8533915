name: Pullwright chore
on:
  schedule: [{ cron: "17 6 * * 1" }] # Mondays, 06:17 UTC
  workflow_dispatch:
permissions: {}
jobs:
  chore:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push the change
      pull-requests: write # open the pull request
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          # The same words keep the same branch, so there is one open pull request at most.
          command: >-
            fix Find one public function that no test covers, and add tests for it.
            If they show a bug, fix that too.
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
