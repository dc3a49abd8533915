import { crc32 } from 'node:zlib';
import { isOutdated, threadOf } from './reviews.ts';
import { isBot } from './world.ts';

/* The fake's records, in the shapes that the REST API and the webhooks share. */

/** Copilot is the one bot whose login has no suffix. */
export const userJson = (login) => ({
  login,
  id: crc32(login),
  type: isBot(login) || login === 'Copilot' ? 'Bot' : 'User',
});

export const repositoryJson = (repo) => ({
  id: repo.id,
  node_id: `R_${repo.id}`,
  name: repo.name,
  full_name: repo.fullName,
  owner: userJson(repo.owner),
  private: repo.private,
  visibility: repo.private ? 'private' : 'public',
  fork: Boolean(repo.parent),
  pushed_at: repo.pushedAt ?? null,
  default_branch: repo.defaultBranch,
  html_url: repo.url,
  clone_url: repo.cloneUrl,
  url: `${repo.world.apiUrl}/repos/${repo.fullName}`,
});

const postJson = (repo, post, anchor = '') => ({
  id: post.id,
  user: userJson(post.author),
  // Readers are members too, which is why this field is no permission.
  author_association: post.author in repo.users ? 'MEMBER' : 'NONE',
  body: post.body || null,
  html_url: `${repo.url}/${repo.topics.get(post.number).isPull ? 'pull' : 'issues'}/${post.number}${anchor}`,
  created_at: post.createdAt,
  updated_at: post.updatedAt,
});

const topicJson = (repo, topic) => ({
  ...postJson(repo, topic),
  node_id: `${topic.isPull ? 'PR' : 'I'}_${topic.id}`,
  number: topic.number,
  title: topic.title,
  state: topic.state,
  labels: topic.labels.map((name) => ({ name })),
  comments: topic.comments.length,
});

export const issueJson = (repo, topic) => ({
  ...topicJson(repo, topic),
  ...(topic.isPull && { pull_request: { url: `${repositoryJson(repo).url}/pulls/${topic.number}` } }),
});

export const commentJson = (repo, comment) => postJson(repo, comment, `#issuecomment-${comment.id}`);

const sideJson = (repo, ref, sha) => ({
  label: `${repo.owner}:${ref}`,
  ref,
  sha,
  user: userJson(repo.owner),
  repo: repositoryJson(repo),
});

/** As in a list. */
export const pullSummaryJson = (repo, pull) => ({
  ...topicJson(repo, pull),
  draft: pull.draft,
  merged_at: pull.mergedAt ?? null,
  merge_commit_sha: pull.mergeSha ?? null,
  head: sideJson(pull.headRepository, pull.head, pull.headSha),
  base: sideJson(repo, pull.base, pull.baseSha),
});

export const pullJson = (repo, pull) => ({
  ...pullSummaryJson(repo, pull),
  merged: Boolean(pull.mergedAt),
  mergeable: pull.state === 'open' ? Boolean(pull.mergeSha) : null,
});

export function reviewJson(repo, review) {
  const { created_at, updated_at: _, ...post } = postJson(repo, review, `#pullrequestreview-${review.id}`);
  return { ...post, state: review.state, commit_id: review.commit, submitted_at: created_at };
}

export function inlineCommentJson(repo, comment) {
  const thread = threadOf(repo, comment);
  const [root] = thread.comments;
  const outdated = isOutdated(repo, repo.topics.get(comment.number), thread);
  return {
    ...postJson(repo, comment, `#discussion_r${comment.id}`),
    ...(comment !== root && { in_reply_to_id: root.id }),
    pull_request_review_id: comment.reviewId,
    path: thread.path,
    side: thread.side,
    line: outdated ? null : thread.line,
    start_line: outdated ? null : (thread.startLine ?? null),
    original_line: thread.line,
    commit_id: thread.commit,
    diff_hunk: thread.hunk,
  };
}

/** GitHub lists none for a fork. */
const pullsAt = (repo, matches) =>
  repo.pulls
    .filter((pull) => pull.state === 'open' && pull.headRepository === repo && matches(pull))
    .map((pull) => ({
      number: pull.number,
      head: { ref: pull.head, sha: pull.headSha },
      base: { ref: pull.base, sha: pull.baseSha },
    }));

export const runJson = (repo, run, attempt = run.attempts.at(-1)) => ({
  id: run.id,
  name: run.name,
  workflow_id: run.workflowId,
  path: run.path,
  event: run.event,
  run_attempt: attempt.number,
  status: attempt.status,
  conclusion: attempt.status === 'completed' ? attempt.conclusion : null,
  head_sha: run.headSha,
  head_branch: run.branch,
  head_repository: repositoryJson(run.headRepository),
  repository: repositoryJson(repo),
  pull_requests: pullsAt(repo, (pull) => run.headRepository === repo && pull.head === run.branch),
  actor: userJson(run.actor),
  triggering_actor: userJson(attempt.actor),
  html_url: `${repo.url}/actions/runs/${run.id}`,
  created_at: run.createdAt,
});

export const jobJson = (repo, run, attempt, job) => ({
  id: job.id,
  run_id: run.id,
  run_attempt: attempt.number,
  name: job.name,
  head_sha: run.headSha,
  status: job.script.status ?? attempt.status,
  conclusion: (job.script.status ?? attempt.status) === 'completed' ? job.conclusion : null,
  labels: job.labels,
  html_url: `${repo.url}/actions/runs/${run.id}/job/${job.id}`,
  steps: job.steps.map((step, index) => ({ number: index + 1, status: 'completed', conclusion: 'success', ...step })),
});

export const checkRunJson = (repo, check) => ({
  id: check.id,
  name: check.name,
  head_sha: check.headSha,
  status: check.status,
  conclusion: check.status === 'completed' ? check.conclusion : null,
  external_id: check.externalId ?? '',
  html_url: `${repo.url}/runs/${check.id}`,
  details_url: check.detailsUrl ?? null,
  app: { id: check.app === repo.world.app?.slug ? repo.world.app.id : crc32(check.app), slug: check.app },
  output: {
    title: check.title ?? null,
    summary: check.summary ?? null,
    text: check.text ?? null,
    annotations_count: check.annotations.length,
  },
  check_suite: {
    head_sha: check.headSha,
    head_branch:
      repo.git(
        'for-each-ref',
        '--count=1',
        '--format=%(refname:lstrip=2)',
        `--points-at=${check.headSha}`,
        'refs/heads',
      ) || null,
  },
  pull_requests: pullsAt(repo, (pull) => pull.headSha === check.headSha),
});

export const statusJson = ({ id, context, state, description, url, createdAt }) => ({
  id,
  context,
  state,
  description,
  target_url: url,
  created_at: createdAt,
});
