import { mergeBase, type Person } from './history.ts';
import { type Entry, entriesOf, treeOf } from './read.ts';
import type { Connection } from './remote.ts';
import { type Git, nulSeparated } from './run.ts';

export const EMPTY_TREES = Object.freeze({
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
});

export type Replacement =
  /** The mode is kept from the base when absent. Null deletes. */
  | { path: string; content: string | Uint8Array | null; mode?: string }
  /** An object that the mirror has, such as a change's `after`. Undefined deletes. */
  | { path: string; entry: Entry | undefined };

export interface NewCommit {
  tree: string;
  parents: readonly string[];
  message: string;
  author: Person;
  /** The author, when absent. */
  committer?: Person;
  /** ISO 8601. With a fixed date, a repeated call gives the same commit. */
  date?: string;
}

export interface Merge {
  /** Holds conflict markers where there are conflicts. */
  tree: string;
  conflicts: string[];
}

export async function buildTree(git: Git, base: string, replacements: readonly Replacement[]): Promise<string> {
  if (replacements.length === 0) return treeOf(git, base);
  let existing: Map<string, Entry> | undefined;
  const entryFor = async (replacement: Replacement): Promise<Entry | undefined> => {
    if ('entry' in replacement) return replacement.entry;
    const { path, content, mode } = replacement;
    if (content === null) return undefined;
    if (!mode) existing ??= await entriesOf(git, base);
    const id = await git.text(['hash-object', '-w', '--no-filters', '--stdin'], { input: content });
    return { id, mode: mode ?? existing?.get(path)?.mode ?? '100644' };
  };
  let input = '';
  for (const replacement of replacements) {
    const { mode, id } = (await entryFor(replacement)) ?? {
      mode: '0',
      id: '0'.repeat((await treeOf(git, base)).length),
    };
    input += `${mode} ${id}\t${replacement.path}\0`;
  }
  return git.withIndex(base, async (env) => {
    // Git skips a path that it will not store, such as one under `.git`, with a warning and no failure.
    const { code, stderr } = await git.attempt(['update-index', '-z', '--index-info'], { env, input });
    if (code !== 0 || stderr) throw new Error(`git update-index failed: ${stderr}`);
    return git.text(['write-tree'], { env });
  });
}

export function commitTree(git: Git, { tree, parents, message, author, committer = author, date }: NewCommit) {
  return git.text(['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree], {
    input: `${message.replaceAll('\0', '').trimEnd()}\n`,
    env: {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_COMMITTER_NAME: committer.name,
      GIT_COMMITTER_EMAIL: committer.email,
      ...(date && { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }),
    },
  });
}

export const HOST_IDENTITY: Person = Object.freeze({ name: 'Pullwright', email: 'pullwright@localhost' });

/** A commit that is never published, for the git commands that will not take a tree. */
export async function wrapTree(git: Git, treeish: string, parents: readonly string[] = []): Promise<string> {
  return commitTree(git, {
    tree: await treeOf(git, treeish),
    parents,
    message: 'Work in progress',
    author: HOST_IDENTITY,
  });
}

async function merge(git: Git, ours: string, theirs: string): Promise<Merge> {
  const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout, stderr } = await git.attempt(['merge-tree', ...flags, ours, theirs]);
  const [tree, ...conflicts] = nulSeparated(stdout);
  if (!tree || (code !== 0 && code !== 1)) throw new Error(`git merge-tree failed (it needs git 2.38): ${stderr}`);
  // Some conflicts, such as a folder renamed two ways, belong to no one file.
  return { tree, conflicts: code === 1 && conflicts.length === 0 ? ['.'] : conflicts };
}

export async function mergeCommits(connection: Connection, ours: string, theirs: string): Promise<Merge> {
  await mergeBase(connection, ours, theirs);
  return merge(connection.git, ours, theirs);
}

export async function mergeTrees(git: Git, trees: { base: string; ours: string; theirs: string }): Promise<Merge> {
  const base = await wrapTree(git, trees.base);
  return merge(git, await wrapTree(git, trees.ours, [base]), await wrapTree(git, trees.theirs, [base]));
}
