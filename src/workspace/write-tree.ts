import type { Mirror } from '../git/mirror.ts';
import { packOf } from '../git/transfer.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { objectFormatOf, runScript } from './script.ts';

/** Git moves between two trees that hold only the changed paths, so the cost does not grow with the repository. */
const WRITE_FILES = `
  export GIT_DIR=$(mktemp -d) GIT_WORK_TREE=$PWD
  trap 'rm -rf "$GIT_DIR"' EXIT
  git init --quiet --template=
  git index-pack --stdin
  git read-tree "$1"
  git read-tree --reset -u "$2"`;

const COMMIT = `
  git index-pack --stdin
  git read-tree --reset "$1"
  git update-ref HEAD "$(git commit-tree -p HEAD -m 'The change under test' "$1")"`;

/** The host's part of the work is done, so one of these serves any number of sandboxes. */
export type TreeWriter = (sandbox: Sandbox, signal: AbortSignal) => Promise<unknown>;

const NOTHING_TO_DO: TreeWriter = async () => {};

/** Turns a working tree that holds `from` into one that holds `to`, and leaves every other file alone. */
export async function planFiles(mirror: Mirror, from: string, to: string): Promise<TreeWriter> {
  const changes = await mirror.changes(from, to, { renames: false });
  if (changes.length === 0) return NOTHING_TO_DO;
  const deleted = changes.filter(({ after }) => !after).map(({ path, before }) => ({ path, entry: before }));
  const written = changes.filter(({ after }) => after).map(({ path, after }) => ({ path, entry: after }));
  const trees = await Promise.all([
    mirror.buildTree(mirror.emptyTree, deleted),
    mirror.buildTree(mirror.emptyTree, written),
  ]);
  const stdin = await packOf(mirror.git, trees);
  const script = { text: WRITE_FILES, args: trees, env: objectFormatOf(mirror.emptyTree), stdin };
  return (sandbox, signal) => runScript(sandbox, 'write the change', { ...script, signal });
}

/** Commits the written tree in one of our own clones, so that a check such as `git diff --exit-code` sees what CI would. */
export async function planCommit(mirror: Mirror, base: string, head: string): Promise<TreeWriter> {
  const [from, to] = await Promise.all([mirror.treeOf(base), mirror.treeOf(head)]);
  if (from === to) return NOTHING_TO_DO;
  const stdin = await packOf(mirror.git, [to, `^${from}`]);
  return (sandbox, signal) => runScript(sandbox, 'commit the change', { text: COMMIT, args: [to], stdin, signal });
}

export async function writeTree(
  sandbox: Sandbox,
  mirror: Mirror,
  move: { from: string; to: string; signal: AbortSignal },
) {
  const write = await planFiles(mirror, move.from, move.to);
  await write(sandbox, move.signal);
}
