import { z } from 'zod';
import type { Project } from '../../ecosystems/types.ts';
import type { Mirror } from '../../git/mirror.ts';
import type { PathChange } from '../../git/read.ts';
import { nulSeparated } from '../../git/run.ts';
import { pathsOf } from '../../proof/change.ts';
import type { FileDiff } from '../../proof/hunks.ts';
import { isLockfile } from '../../proof/manifests.ts';
import { readPullDiff } from './pull-diff.ts';

const MAX_FILES = 300;
const MAX_LINES_IN_A_FILE = 2000;
const MAX_FILE_CHARACTERS = 60_000;
/** About 45,000 tokens, which leaves the model room to read around the diff. */
const MAX_CHARACTERS = 160_000;

const GENERATED =
  /(^|\/)(dist|vendor|node_modules|__generated__)\/|\.min\.(js|css)$|\.(js|css)\.map$|\.pb\.go$|_pb2\.pyi?$/;
const ROLES = ['source', 'test', 'support', 'docs'];

/** The changed files that the model was not shown, by the reason. */
export const skippedSchema = z.object({
  binary: z.array(z.string()),
  generated: z.array(z.string()),
  tooLarge: z.array(z.string()),
});

export type Skipped = z.infer<typeof skippedSchema>;

export interface Reading {
  /** The diff, with the line numbers of the head. */
  text: string;
  files: number;
  skipped: Skipped;
}

export interface ReadingChoice {
  mirror: Mirror;
  /** What to compare the head with: the merge base, or the tree that was last reviewed. */
  from: string;
  head: string;
  /** Where `.gitattributes` is read, so that a pull request cannot mark its own files as generated. */
  base: string;
  roleOf: Project['roleOf'];
  /** Files and folders that it names come first, and are read even where they are generated. */
  hint: string;
}

/** Chooses as much of a diff as one conversation can take: what the person named, then sources, then the rest. */
export async function chooseReading({ mirror, from, head, base, roleOf, hint }: ReadingChoice): Promise<Reading> {
  const [changes, counts] = await Promise.all([mirror.changes(from, head), mirror.lineCounts(from, head)]);
  const countsByPath = new Map(counts.map((count) => [count.path, count]));
  const generated = await generatedAmong(mirror, base, [...countsByPath.keys()]);
  const isNamed = namedIn(hint);
  const rank = ({ path }: PathChange) => (isNamed(path) ? -1 : ROLES.indexOf(roleOf(path)));
  const ranked = changes.map((change) => ({ change, rank: rank(change) })).sort((one, other) => one.rank - other.rank);

  const skipped: Skipped = { binary: [], generated: [], tooLarge: [] };
  const candidates: PathChange[] = [];
  for (const { change } of ranked) {
    const { path } = change;
    const { binary = false, added = 0, deleted = 0 } = countsByPath.get(path) ?? {};
    if (binary) skipped.binary.push(path);
    else if (generated.has(path) && !isNamed(path)) skipped.generated.push(path);
    else if (added + deleted > MAX_LINES_IN_A_FILE || candidates.length === MAX_FILES) skipped.tooLarge.push(path);
    else candidates.push(change);
  }
  if (candidates.length === 0) return { text: '', files: 0, skipped };

  const diff = await readPullDiff(mirror, from, head, pathsOf(candidates));
  const shown: string[] = [];
  let room = MAX_CHARACTERS;
  for (const change of candidates) {
    const file = diff.files.get(change.path);
    const text = file && numbered(change, file);
    if (!text || text.length > Math.min(room, MAX_FILE_CHARACTERS)) {
      skipped.tooLarge.push(change.path);
      continue;
    }
    shown.push(text);
    room -= text.length;
  }
  return { text: shown.join('\n\n'), files: shown.length, skipped };
}

export function namedIn(hint: string): (path: string) => boolean {
  const names = hint.split(/[\s`'",;:()]+/).map((word) => word.replace(/^\.\/|[/.]+$/g, ''));
  return (path) => names.some((name) => path === name || path.startsWith(`${name}/`));
}

/** GitHub's own attribute decides where it is set, either way. Elsewhere the name does. */
export async function generatedAmong({ git }: Mirror, base: string, paths: readonly string[]): Promise<Set<string>> {
  const input = paths.map((path) => `${path}\0`).join('');
  const rows = await git.withIndex(base, (env) =>
    git.bytes(['check-attr', '--cached', '-z', '--stdin', 'linguist-generated'], { env, input }),
  );
  const fields = nulSeparated(rows);
  return new Set(
    paths.filter((path, index) => {
      const value = fields[3 * index + 2];
      return value === 'unspecified' ? isLockfile(path) || GENERATED.test(path) : value === 'set' || value === 'true';
    }),
  );
}

/** Models miscount lines from a hunk's header, so each line carries its own number. */
export function numbered({ status, path, oldPath, before, after }: PathChange, { hunks }: FileDiff): string {
  const renamed = status === 'renamed' ? ` from ${oldPath}` : '';
  const mode = before && after && before.mode !== after.mode ? `, mode ${before.mode} to ${after.mode}` : '';
  const bodies = hunks.map(({ newStart, lines }) => {
    let next = newStart;
    const rows = lines.map(({ kind, text }) => {
      const content = text.replace(/\r?\n$/, '');
      return kind === 'removed' ? `-${content}` : `${next++}${kind === 'added' ? '+' : ' '}${content}`;
    });
    return rows.join('\n');
  });
  return `### ${path} (${status}${renamed}${mode})\n${bodies.join('\n…\n')}`;
}
