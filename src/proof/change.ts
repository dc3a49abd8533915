import { asLines } from '../git/fetch.ts';
import type { Mirror } from '../git/mirror.ts';
import { GITLINK_MODE, type PathChange } from '../git/read.ts';

const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_TOTAL_BYTES = 128 * 2 ** 20;

/** A side's text is undefined where the file is absent, binary, a submodule or too large. */
export interface ChangedFile extends PathChange {
  oldText?: string;
  newText?: string;
  /** A side was left unread for its size. */
  tooLarge?: boolean;
}

export interface Change {
  baseTree: string;
  tree: string;
  files: ChangedFile[];
  /** Every path that the change touches, both names of a rename included. */
  paths: string[];
}

export async function readChange(mirror: Mirror, base: string, head: string): Promise<Change> {
  const [baseTree, tree, changes] = await Promise.all([
    mirror.treeOf(base),
    mirror.treeOf(head),
    mirror.changes(base, head).then(withConversions),
  ]);
  const blobIds = ({ before, after }: PathChange) =>
    [before, after].flatMap((entry) => (entry && entry.mode !== GITLINK_MODE ? [entry.id] : []));
  const blobs = await readBlobs(mirror, new Set(changes.flatMap(blobIds)));
  const textOf = (id = '') => {
    const blob = blobs.get(id);
    // Git's own test for a binary file.
    return blob?.subarray(0, 8000).includes(0) ? undefined : blob?.toString();
  };
  const files = changes.map((change) => ({
    ...change,
    oldText: textOf(change.before?.id),
    newText: textOf(change.after?.id),
    tooLarge: blobIds(change).some((id) => !blobs.has(id)),
  }));
  return { baseTree, tree, files, paths: pathsOf(changes) };
}

/** A file that goes from `a.js` to `a.ts`, or the like, often changes too much for git to follow it. */
function withConversions(changes: readonly PathChange[]): PathChange[] {
  const byStem = Map.groupBy(changes, ({ path, status }) =>
    /^(added|deleted)$/.test(status) ? path.replace(/\.[cm]?[jt]sx?$/, '.') : path,
  );
  return [...byStem.values()].flatMap((namesakes): PathChange[] => {
    const [old, now] = ['deleted', 'added'].map((wanted) => namesakes.find(({ status }) => status === wanted));
    return old && now && namesakes.length === 2
      ? [{ ...old, ...now, status: 'renamed', oldPath: old.path, before: old.before }]
      : namesakes;
  });
}

export const pathsOf = (changes: readonly PathChange[]): string[] => [
  ...new Set(changes.flatMap(({ oldPath, path }) => [oldPath, path])),
];

/** The texts of those of these files that the tree has, and that are not too large. */
export async function readTexts(mirror: Mirror, tree: string, paths: readonly string[]): Promise<Map<string, string>> {
  const entries = await mirror.entries(tree);
  const ids = new Map(paths.map((path) => [path, entries.get(path)?.id ?? '']));
  const blobs = await readBlobs(mirror, new Set([...ids.values()].filter(Boolean)));
  return new Map([...ids].flatMap(([path, id]) => (blobs.has(id) ? [[path, String(blobs.get(id))] as const] : [])));
}

/** Two git processes for any number of files. Where they do not all fit, the smallest are read. */
async function readBlobs({ git }: Mirror, ids: ReadonlySet<string>): Promise<Map<string, Buffer>> {
  const rows = await git.lines(['cat-file', '--batch-check=%(objectname) %(objectsize)'], { input: asLines([...ids]) });
  let total = 0;
  const wanted = rows
    .map((row) => row.split(' '))
    .map(([id = '', size]) => ({ id, size: Number(size) }))
    .sort((one, other) => one.size - other.size)
    .filter(({ size }) => {
      total += size;
      return size <= MAX_FILE_BYTES && total <= MAX_TOTAL_BYTES;
    });
  const output = await git.bytes(['cat-file', '--batch'], { input: asLines(wanted.map(({ id }) => id)) });
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const { id, size } of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
