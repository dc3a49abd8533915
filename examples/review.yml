# Reviews pull requests unasked, under `review.auto` in .github/agent.yml.
name: Pullwright review
on:
  pull_request: { types: [opened, reopened, synchronize, ready_for_review] }
permissions: {}
jobs:
  review:
    # A fork's pull request gets no secrets here. Comment `/agent review` on it.
    if: github.event.pull_request.head.repo.full_name == github.repository && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # fetch the change; GitHub wants write to resolve a mended finding
      issues: read # read the issue that it answers
      pull-requests: write # post the review
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: ${{ vars.OPENAI_BASE_URL }} # optional: another model server
