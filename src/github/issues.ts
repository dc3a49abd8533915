import { z } from 'zod';
import type { GitHub } from './client.ts';
import { type Comment, changedSince, startOfHour, toComment } from './comments.ts';
import { mustExist, unlessMissing } from './errors.ts';
import { type MarkedBody, withMarker } from './markers.ts';
import { createOnce, REPEATABLE } from './transport.ts';

/** What issues and pull requests have in common. */
export interface Topic extends Comment {
  number: number;
  title: string;
  state: 'open' | 'closed';
  labels: string[];
}

export interface Issue extends Topic {
  isPull: boolean;
}

const topicSchema = z.object({
  number: z.int(),
  title: z.string(),
  state: z.enum(['open', 'closed']),
  labels: z.array(z.object({ name: z.string() }).transform((label) => label.name)).default([]),
});

export const toTopic = (data: unknown, ownLogin: string): Topic => ({
  ...toComment(data, ownLogin),
  ...topicSchema.parse(data),
});

const toIssue = (data: { pull_request?: unknown }, ownLogin: string): Issue => ({
  ...toTopic(data, ownLogin),
  isPull: Boolean(data.pull_request),
});

export async function getIssue(github: GitHub, number: number): Promise<Issue> {
  const { octokit, repo } = github;
  const request = octokit.rest.issues.get({ ...repo, issue_number: number });
  const { data } = await mustExist(`${repo.owner}/${repo.repo}#${number}`, request);
  return toIssue(data, await github.login());
}

/** The issues that carry a marker of ours, newest first: the open ones, or all that changed `since` a time. */
export async function listOwnIssues(github: GitHub, since?: string): Promise<Issue[]> {
  const { octokit, repo } = github;
  const creator = await github.login();
  const filter = since ? { since: startOfHour(since), state: 'all' as const } : {};
  const items = await octokit.paginate(octokit.rest.issues.listForRepo, { ...repo, ...filter, creator, per_page: 100 });
  return items
    .map((item) => toIssue(item, creator))
    .filter((issue) => issue.marker && !issue.isPull && (!since || changedSince(issue, since)));
}

/** Leaves exactly one open issue of ours with this key, and with this body. An existing one keeps its title. */
export async function ensureIssue(github: GitHub, content: MarkedBody & { title: string }): Promise<Issue> {
  const { octokit, repo } = github;
  const login = await github.login();
  const body = withMarker(content);
  const find = async () => (await listOwnIssues(github)).find((issue) => issue.marker?.key === content.key);
  const existing = await find();
  if (existing) {
    const { data } = await octokit.rest.issues.update({ ...repo, issue_number: existing.number, body, ...REPEATABLE });
    return toIssue(data, login);
  }
  const create = async () =>
    toIssue((await octokit.rest.issues.create({ ...repo, title: content.title, body })).data, login);
  return createOnce(github, { create, find });
}

/** Rewrites an issue of ours, and opens or closes it. */
export async function reviseIssue(github: GitHub, number: number, content: MarkedBody, state: Issue['state']) {
  const parameters = { ...github.repo, issue_number: number, body: withMarker(content), state, ...REPEATABLE };
  return toIssue((await github.octokit.rest.issues.update(parameters)).data, await github.login());
}

/** GitHub creates a label that the repository does not have yet. */
export async function addLabels({ octokit, repo }: GitHub, number: number, labels: readonly string[]): Promise<void> {
  await octokit.rest.issues.addLabels({ ...repo, issue_number: number, labels: [...labels], ...REPEATABLE });
}

export async function removeLabel({ octokit, repo }: GitHub, number: number, name: string): Promise<void> {
  await unlessMissing(octokit.rest.issues.removeLabel({ ...repo, issue_number: number, name, ...REPEATABLE }));
}
