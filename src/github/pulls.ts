import { z } from 'zod';
import type { GitHub } from './client.ts';
import { hasStatus, mustExist } from './errors.ts';
import { type Topic, toTopic } from './issues.ts';
import { type MarkedBody, withMarker } from './markers.ts';
import { createOnce, REPEATABLE } from './transport.ts';

export interface Pull extends Topic {
  nodeId: string;
  draft: boolean;
  merged: boolean;
  /** False when it conflicts with its base. Undefined in lists, and while GitHub is still working it out. */
  mergeable: boolean | undefined;
  headSha: string;
  headRef: string;
  /** As `owner/name`. Undefined once a fork has been deleted. */
  headRepository: string | undefined;
  /** When any branch of the head's repository was last pushed to. */
  headPushedAt: string | undefined;
  baseSha: string;
  baseRef: string;
  fork: boolean;
}

export interface PullProposal extends MarkedBody {
  title: string;
  /** A branch of this repository. */
  head: string;
  base: string;
  draft: boolean;
}

export type EnsuredPull =
  /** `pull.draft` differs from the proposal's where the repository has no drafts. */
  | { kind: 'created'; pull: Pull }
  /** The branch had one already, which was left as it is. */
  | { kind: 'existing'; pull: Pull }
  /** The repository does not let Actions open pull requests. */
  | { kind: 'forbidden'; compareUrl: string; setting: string };

const CREATION_SETTING = 'Settings → Actions → General → Allow GitHub Actions to create and approve pull requests';

const repoSchema = z.object({ full_name: z.string(), pushed_at: z.string().nullish().catch(undefined) });
const sideSchema = z.object({ sha: z.string(), ref: z.string(), repo: repoSchema.nullable() });
const pullSchema = z.object({
  node_id: z.string(),
  draft: z.boolean().default(false),
  merged_at: z.string().nullish(),
  mergeable: z.boolean().nullish(),
  head: sideSchema,
  base: sideSchema,
});

export function toPull(data: unknown, ownLogin: string): Pull {
  const { head, base, ...raw } = pullSchema.parse(data);
  return {
    ...toTopic(data, ownLogin),
    nodeId: raw.node_id,
    draft: raw.draft,
    merged: Boolean(raw.merged_at),
    mergeable: raw.mergeable ?? undefined,
    headSha: head.sha,
    headRef: head.ref,
    headRepository: head.repo?.full_name,
    headPushedAt: head.repo?.pushed_at ?? undefined,
    baseSha: base.sha,
    baseRef: base.ref,
    fork: head.repo?.full_name !== base.repo?.full_name,
  };
}

export async function getPull(github: GitHub, number: number): Promise<Pull> {
  const { octokit, repo } = github;
  const request = octokit.rest.pulls.get({ ...repo, pull_number: number });
  const { data } = await mustExist(`the pull request ${repo.owner}/${repo.repo}#${number}`, request);
  return toPull(data, await github.login());
}

/**
 * The open pull request with this head, forks included. With a `branch`, `repository` (`owner/name`) defaults to this
 * one. Leave `sha` out to find a pull request whose head has moved on.
 */
export async function findPull(
  github: GitHub,
  head: { branch: string; repository?: string; sha?: string } | { branch?: undefined; sha: string },
): Promise<Pull | undefined> {
  const { octokit, repo } = github;
  const login = await github.login();
  const source = head.branch === undefined ? undefined : (head.repository ?? `${repo.owner}/${repo.repo}`);
  const filter = source && { head: `${source.split('/')[0]}:${head.branch}` };
  const matches = (pull: Pull) =>
    (!source || pull.headRepository?.toLowerCase() === source.toLowerCase()) &&
    (!head.sha || pull.headSha === head.sha);
  for await (const page of octokit.paginate.iterator(octokit.rest.pulls.list, { ...repo, ...filter, per_page: 100 })) {
    const pull = page.data.map((item) => toPull(item, login)).find(matches);
    if (pull) return pull;
  }
  return undefined;
}

/** Leaves exactly one open pull request from the branch. */
export async function ensurePull(github: GitHub, proposal: PullProposal): Promise<EnsuredPull> {
  const existing = await findPull(github, { branch: proposal.head });
  if (existing) return { kind: 'existing', pull: existing };
  try {
    return { kind: 'created', pull: await createPull(github, proposal) };
  } catch (error) {
    if (!hasStatus(error, 403) || !/not permitted to create/i.test(error.detail)) throw error;
    const compareUrl = github.links.compare(proposal.base, proposal.head);
    return { kind: 'forbidden', compareUrl, setting: CREATION_SETTING };
  }
}

const lacksDrafts = (error: unknown) => hasStatus(error, 422) && /draft.*not supported/i.test(error.detail);

async function createPull(github: GitHub, proposal: PullProposal): Promise<Pull> {
  const { title, head, base, draft } = proposal;
  const parameters = { ...github.repo, title, head, base, draft, body: withMarker(proposal) };
  const login = await github.login();
  const find = () => findPull(github, { branch: head });
  const create = async () => toPull((await github.octokit.rest.pulls.create(parameters)).data, login);
  try {
    return await createOnce(github, { create, find });
  } catch (error) {
    if (draft && lacksDrafts(error)) return createPull(github, { ...proposal, draft: false });
    // "A pull request already exists": the list lagged behind an earlier write.
    const existing = hasStatus(error, 422) ? await find() : undefined;
    if (existing) return existing;
    throw error;
  }
}

export async function updatePull(
  github: GitHub,
  number: number,
  content: MarkedBody & { title?: string },
): Promise<Pull> {
  const parameters = { ...github.repo, pull_number: number, title: content.title, body: withMarker(content) };
  const { data } = await github.octokit.rest.pulls.update({ ...parameters, ...REPEATABLE });
  return toPull(data, await github.login());
}

/** Marks a pull request ready or turns it into a draft. Where the repository has no drafts, it stays as it is. */
export async function setDraft(github: GitHub, pull: Pull, draft: boolean): Promise<Pull> {
  if (pull.draft === draft) return pull;
  const mutation = draft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  try {
    const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { pullRequest { isDraft } } }`;
    await github.graphql(query, { id: pull.nodeId });
    return { ...pull, draft };
  } catch (error) {
    if (lacksDrafts(error)) return pull;
    throw error;
  }
}

/** Asks a person, or a team as `org/team`. GitHub refuses the pull request's own author. */
export async function requestReview({ octokit, repo }: GitHub, pull: Pull, name: string): Promise<void> {
  const [login = '', team] = name.trim().replace(/^@/, '').split('/');
  if (!team && login.toLowerCase() === pull.author.toLowerCase()) return;
  const who = team ? { team_reviewers: [team] } : { reviewers: [login] };
  await octokit.rest.pulls.requestReviewers({ ...repo, pull_number: pull.number, ...who, ...REPEATABLE });
}
