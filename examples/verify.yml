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
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          command: verify
