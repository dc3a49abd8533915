import {
  checkRunJson,
  commentJson,
  inlineCommentJson,
  issueJson,
  pullJson,
  pullSummaryJson,
  repositoryJson,
  reviewJson,
  runJson,
  statusJson,
  userJson,
} from './shapes.ts';

/** Each builder gives `{ name, payload }`, a snapshot of the repository as it is at that moment. */
export function eventsOf(repo) {
  const topic = (post) => repo.topics.get(post.number);
  const event = (name, sender, fields) => ({
    name,
    payload: { ...fields, repository: repositoryJson(repo), sender: userJson(sender) },
  });

  return {
    issueComment: (comment, { action = 'created' } = {}) =>
      event('issue_comment', comment.author, {
        action,
        issue: issueJson(repo, topic(comment)),
        comment: commentJson(repo, comment),
      }),

    /** Also puts the label on. */
    labeled(subject, label = 'agent', { sender = 'maintainer' } = {}) {
      subject.labels = [...new Set([...subject.labels, label])];
      const fields = { action: 'labeled', label: { name: label } };
      return subject.isPull
        ? event('pull_request', sender, { ...fields, number: subject.number, pull_request: pullJson(repo, subject) })
        : event('issues', sender, { ...fields, issue: issueJson(repo, subject) });
    },

    pullRequest: (pull, { action = 'opened', sender = pull.author } = {}) =>
      event('pull_request', sender, { action, number: pull.number, pull_request: pullJson(repo, pull) }),

    /** Unlike the API, this event spells the state in lower case. */
    review: (review) =>
      event('pull_request_review', review.author, {
        action: 'submitted',
        review: { ...reviewJson(repo, review), state: review.state.toLowerCase() },
        pull_request: pullSummaryJson(repo, topic(review)),
      }),

    reviewComment: (comment) =>
      event('pull_request_review_comment', comment.author, {
        action: 'created',
        comment: inlineCommentJson(repo, comment),
        pull_request: pullSummaryJson(repo, topic(comment)),
      }),

    workflowRun: (run) =>
      event('workflow_run', run.attempts.at(-1).actor, {
        action: 'completed',
        workflow: { id: run.workflowId, name: run.name, path: run.path },
        workflow_run: runJson(repo, run),
      }),

    /** With `button`, someone pressed the button with that identifier. */
    checkRun: (check, { button, action = button ? 'requested_action' : 'completed', sender = 'maintainer' } = {}) =>
      event('check_run', sender, {
        action,
        check_run: checkRunJson(repo, check),
        ...(button && { requested_action: { identifier: button } }),
      }),

    /** It has no action, and lists the branches that hold the commit anywhere in their history. */
    status(status, { sender = 'ci-robot' } = {}) {
      const format = '--format=%(refname:lstrip=2) %(objectname)';
      const rows = repo.git('for-each-ref', '--count=10', format, `--contains=${status.sha}`, 'refs/heads');
      const branches = [...rows.matchAll(/(\S+) (\w+)/g)].map(([, name, sha]) => ({ name, commit: { sha } }));
      return event('status', sender, { ...statusJson(status), sha: status.sha, branches });
    },

    /** Also makes the queue's branch. */
    mergeGroup(pull, { sender = 'maintainer' } = {}) {
      const branch = `gh-readonly-queue/${pull.base}/pr-${pull.number}-${pull.baseSha}`;
      repo.setBranch(branch, pull.mergeSha);
      return event('merge_group', sender, {
        action: 'checks_requested',
        merge_group: {
          head_sha: pull.mergeSha,
          head_ref: `refs/heads/${branch}`,
          base_sha: pull.baseSha,
          base_ref: `refs/heads/${pull.base}`,
        },
      });
    },

    /** It has no sender. */
    schedule: (cron = '0 6 * * 1') => ({
      name: 'schedule',
      payload: { schedule: cron, repository: repositoryJson(repo) },
    }),

    workflowDispatch: ({ inputs = {}, sender = 'maintainer' } = {}) =>
      event('workflow_dispatch', sender, { inputs, ref: `refs/heads/${repo.defaultBranch}` }),
  };
}
