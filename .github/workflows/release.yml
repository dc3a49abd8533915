# Publishing the release v1.2.3 moves the tag v1, which people's workflows follow, once its commit passes the tests.
name: Release
on:
  release: { types: [released] }
permissions: {}
concurrency: release
jobs:
  test:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read # check out
  major-tag:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write # move the tag
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: true # the script pushes, and no artifact is uploaded
      - run: script/move-major-tag "$GITHUB_REF_NAME"
