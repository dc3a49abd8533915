import { boundariesOf, deepen } from './fetch.ts';
import type { Connection } from './remote.ts';
import { type Git, nulSeparated } from './run.ts';

export interface Person {
  name: string;
  email: string;
}

export interface CommitInfo {
  id: string;
  tree: string;
  /** Empty where the fetched history ends. */
  parents: string[];
  author: Person;
  committer: Person;
  /** ISO 8601. */
  committedAt: string;
  message: string;
}

export interface CommitRange {
  head: string;
  /** Leaves out this commit and its ancestors. */
  since?: string;
  limit: number;
  signal?: AbortSignal;
}

const FIRST_DEEPENING = 32;

async function localMergeBase(git: Git, one: string, other: string): Promise<string | undefined> {
  const { code, stdout, stderr } = await git.attempt(['merge-base', '--end-of-options', one, other]);
  if (code !== 0 && code !== 1) throw new Error(`git merge-base failed: ${stderr}`);
  return stdout.toString().trim() || undefined;
}

export async function mergeBase(connection: Connection, one: string, other: string, signal?: AbortSignal) {
  const { git } = connection;
  for (let depth = FIRST_DEEPENING; ; depth = Math.min(depth * 4, 2 ** 30)) {
    const base = await localMergeBase(git, one, other);
    // A cut above the candidate could hide a nearer one.
    if (base && (await boundariesOf(git, [one, other, `^${base}`])).length === 0) return base;
    const boundaries = await boundariesOf(git, [one, other]);
    if (!(await deepen(connection, boundaries, { depth, ...(signal && { signal }) }))) return base;
  }
}

export async function firstParentCommits(connection: Connection, range: CommitRange): Promise<CommitInfo[]> {
  const { git } = connection;
  const { head, since, limit, signal } = range;
  if (since) await mergeBase(connection, head, since, signal);
  const selection = (count: number) => [
    '--first-parent',
    `--max-count=${count}`,
    '--end-of-options',
    head,
    ...(since ? [`^${since}`] : []),
  ];
  await deepen(connection, await boundariesOf(git, selection(limit - 1)), { depth: limit, ...(signal && { signal }) });
  const format = '--format=%H%n%T%n%P%n%an%n%ae%n%cn%n%ce%n%cI%n%B';
  return nulSeparated(await git.bytes(['log', '-z', format, ...selection(limit), '--'])).map((record) => {
    const lines = record.split('\n');
    const next = () => lines.shift() ?? '';
    return {
      id: next(),
      tree: next(),
      parents: next().split(' ').filter(Boolean),
      author: { name: next(), email: next() },
      committer: { name: next(), email: next() },
      committedAt: next(),
      message: lines.join('\n').trimEnd(),
    };
  });
}
