# The manifest that `pullwright serve --register` sends to GitHub. It adds the server's addresses.
name: Pullwright
description: Turns an issue or a failing check into a pull request that carries its own proof.
public: false

default_permissions:
  actions: write # read CI logs, and re-run failed jobs once
  checks: write # show runs as check runs
  contents: write # fetch, push branches, resolve review threads
  issues: write # comment, react, report a failure of the default branch
  metadata: read # look up who has write access
  pull_requests: write # open, review and update pull requests
  statuses: read # see CI that reports only commit statuses

default_events:
  - check_run
  - issue_comment
  - issues
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - status
  - workflow_run
