import { z } from 'zod';
import type { GitHubOrigin } from '../contract/request.ts';
import type { GitHub } from './client.ts';
import { unlessMissing } from './errors.ts';
import { type MarkedBody, type Post, postSchema, toPost, withMarker } from './markers.ts';
import { createOnce, REPEATABLE } from './transport.ts';

/** A comment in the conversation of an issue or a pull request. */
export interface Comment extends Post {
  id: number;
  url: string;
  createdAt: string;
  /** Later than `createdAt` once it has been edited. */
  updatedAt: string;
}

export type Reaction = 'eyes' | '+1' | '-1' | 'confused' | 'rocket' | 'hooray';

const commentSchema = postSchema.extend({
  id: z.int(),
  html_url: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});

export function toComment(data: unknown, ownLogin: string): Comment {
  const raw = commentSchema.parse(data);
  return {
    ...toPost(raw, ownLogin),
    id: raw.id,
    url: raw.html_url,
    createdAt: raw.created_at,
    updatedAt: raw.updated_at,
  };
}

/** Oldest first. `since` keeps those written or edited from that time on. */
export async function listComments(github: GitHub, number: number, since?: string): Promise<Comment[]> {
  const { octokit, repo } = github;
  const [items, login] = await Promise.all([
    octokit.paginate(octokit.rest.issues.listComments, { ...repo, issue_number: number, since, per_page: 100 }),
    github.login(),
  ]);
  return items.map((item) => toComment(item, login));
}

/** A request that repeats an earlier one is free while its answer holds, so a sliding time must not show in it. */
export const startOfHour = (time: string): string => `${new Date(time).toISOString().slice(0, 13)}:00:00Z`;

export const changedSince = ({ updatedAt }: Comment, time: string): boolean =>
  Date.parse(updatedAt) >= Date.parse(time);

/** Our comments anywhere in the repository that were written or edited from that time on. */
export async function listOwnComments(github: GitHub, since: string): Promise<Comment[]> {
  const { octokit, repo } = github;
  const login = await github.login();
  const parameters = { ...repo, since: startOfHour(since), per_page: 100 };
  const items = await octokit.paginate(octokit.rest.issues.listCommentsForRepo, parameters);
  return items.map((item) => toComment(item, login)).filter((post) => post.marker && changedSince(post, since));
}

export async function findComment(github: GitHub, number: number, key: string): Promise<Comment | undefined> {
  return (await listComments(github, number)).find((comment) => comment.marker?.key === key);
}

/** Leaves exactly one comment of ours with this key, and with this body. */
export async function ensureComment(github: GitHub, number: number, content: MarkedBody): Promise<Comment> {
  const existing = await findComment(github, number, content.key);
  return (existing && (await editComment(github, existing.id, content))) ?? createComment(github, number, content);
}

/** For a key that has just been looked for. */
export async function createComment(github: GitHub, number: number, content: MarkedBody): Promise<Comment> {
  const find = () => findComment(github, number, content.key);
  const parameters = { ...github.repo, issue_number: number, body: withMarker(content) };
  const login = await github.login();
  const create = async () => toComment((await github.octokit.rest.issues.createComment(parameters)).data, login);
  return createOnce(github, { create, find });
}

/** Undefined if someone has deleted the comment. */
export async function editComment(github: GitHub, id: number, content: MarkedBody): Promise<Comment | undefined> {
  const parameters = { ...github.repo, comment_id: id, body: withMarker(content), ...REPEATABLE };
  const response = await unlessMissing(github.octokit.rest.issues.updateComment(parameters));
  return response && toComment(response.data, await github.login());
}

export async function deleteComment({ octokit, repo }: GitHub, id: number): Promise<void> {
  await unlessMissing(octokit.rest.issues.deleteComment({ ...repo, comment_id: id, ...REPEATABLE }));
}

/** Reacts to the comment that asked, or to the issue itself when there is none. REST offers no reactions on reviews. */
export async function react(
  github: GitHub,
  target: NonNullable<GitHubOrigin['comment']> | { kind: 'subject'; number: number },
  content: Reaction,
): Promise<void> {
  const { reactions } = github.octokit.rest;
  const common = { ...github.repo, content, ...REPEATABLE };
  if (target.kind === 'subject') {
    await unlessMissing(reactions.createForIssue({ ...common, issue_number: target.number }));
  } else if (target.kind === 'issue') {
    await unlessMissing(reactions.createForIssueComment({ ...common, comment_id: target.id }));
  } else if (target.kind === 'inline') {
    await unlessMissing(reactions.createForPullRequestReviewComment({ ...common, comment_id: target.id }));
  }
}
