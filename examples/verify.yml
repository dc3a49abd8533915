name: Pullwright verify
on:
  pull_request:
  merge_group:
permissions: {}
jobs:
  verify: # a branch rule can require this check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read # fetch the change
      pull-requests: read # look for a writer's /agent accept
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          command: verify
