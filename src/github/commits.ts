import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import type { GitHub } from './client.ts';
import { hasStatus } from './errors.ts';
import { branchHead } from './repository.ts';
import { REPEATABLE } from './transport.ts';

const MAX_BLOB_BYTES = 40 * 2 ** 20;
const SUBMODULE = '160000';

const modeSchema = z.enum(['100644', '100755', '120000', SUBMODULE]);
const objectSchema = z.object({ sha: z.string() });
const commitSchema = objectSchema.extend({
  tree: objectSchema,
  author: z.object({ name: z.string(), email: z.string() }).optional(),
  verification: z.object({ verified: z.boolean() }).optional(),
});

/** One path's difference from the first parent. A `sha` names a blob that GitHub has, or a submodule's commit. */
export type FileChange =
  | { path: string; mode: string; content: Uint8Array | string }
  | { path: string; mode: string; sha: string }
  | { path: string; mode?: string; deleted: true };

export interface NewCommit {
  message: string;
  parents: readonly [string, ...string[]];
  changes: readonly FileChange[];
  /** Gives the final message, once it is known whom GitHub names as the author. */
  reword?(author: { name: string; email: string }): string;
}

/**
 * Makes a commit through the API, on no branch yet. GitHub signs it for an App's or a workflow's token, and only
 * because no author is named. Compare `tree` with the tree that was meant.
 */
export async function createSignedCommit(
  github: GitHub,
  { message, parents, changes, reword }: NewCommit,
): Promise<{ sha: string; tree: string; signed: boolean }> {
  const { git } = github.octokit.rest;
  // Objects are named by their content, so a repeated write leaves at most one that nothing refers to.
  const common = { ...github.repo, ...REPEATABLE };
  for (const change of changes) assertFits(change);
  let tree = commitSchema.parse((await git.getCommit({ ...github.repo, commit_sha: parents[0] })).data).tree.sha;
  const entries = [];
  for (const change of changes) {
    const mode = modeSchema.parse(change.mode ?? '100644');
    const type = mode === SUBMODULE ? ('commit' as const) : ('blob' as const);
    entries.push({ path: change.path, mode, type, sha: await objectOf(github, change) });
  }
  if (entries.length > 0) {
    tree = objectSchema.parse((await git.createTree({ ...common, base_tree: tree, tree: entries })).data).sha;
  }
  const create = async (message: string) =>
    commitSchema.parse((await git.createCommit({ ...common, message, tree, parents: [...parents] })).data);
  const first = await create(message);
  const reworded = (first.author && reword?.(first.author)) ?? message;
  const commit = reworded === message ? first : await create(reworded);
  return { sha: commit.sha, tree: commit.tree.sha, signed: commit.verification?.verified ?? false };
}

function assertFits(change: FileChange): void {
  if (!('content' in change) || Buffer.byteLength(change.content) <= MAX_BLOB_BYTES) return;
  throw new UserError(`${change.path} is over 40 MiB, the most that a signed commit can take. Commit it by hand.`);
}

async function objectOf({ octokit, repo }: GitHub, change: FileChange): Promise<string | null> {
  if ('deleted' in change) return null;
  if ('sha' in change) return change.sha;
  const content = Buffer.from(change.content).toString('base64');
  const { data } = await octokit.rest.git.createBlob({ ...repo, content, encoding: 'base64', ...REPEATABLE });
  return objectSchema.parse(data).sha;
}

/** Creates the branch at the commit, or fast-forwards it there. `moved` means that it has commits which this one lacks. */
export async function advanceBranch(github: GitHub, branch: string, sha: string): Promise<'updated' | 'moved'> {
  const { git } = github.octokit.rest;
  const common = { ...github.repo, sha, ...REPEATABLE };
  if ((await branchHead(github, branch)) === undefined) {
    try {
      await git.createRef({ ...common, ref: `refs/heads/${branch}` });
      return 'updated';
    } catch (error) {
      if (!hasStatus(error, 422) || !/already exists/i.test(error.detail)) throw error;
    }
  }
  try {
    await git.updateRef({ ...common, ref: `heads/${branch}`, force: false });
    return 'updated';
  } catch (error) {
    if (hasStatus(error, 422) && /fast.forward/i.test(error.detail)) return 'moved';
    throw error;
  }
}
