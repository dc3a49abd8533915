import type { LineRange } from '../../ecosystems/types.ts';
import type { Mirror } from '../../git/mirror.ts';
import { type FileDiff, parseDiff } from '../../proof/hunks.ts';

const MAX_DIFF_BYTES = 16 * 2 ** 20;

/** A diff as GitHub shows it, read with git, since the API refuses a large one. */
export interface PullDiff {
  base: string;
  head: string;
  /** By the path at the head, or the last path of a deleted file. Those past the size limit are absent. */
  files: ReadonlyMap<string, FileDiff>;
}

/** Lines of a file at the head, 1-based and inclusive. */
export interface Anchor {
  path: string;
  startLine: number;
  line: number;
}

export function pullDiffOf(base: string, head: string, diffs: readonly FileDiff[]): PullDiff {
  return { base, head, files: new Map(diffs.map((file) => [file.newPath ?? file.oldPath ?? '', file])) };
}

/** `paths` narrows it. To be seen as a rename, a file needs both its names there. */
export async function readPullDiff(mirror: Mirror, base: string, head: string, paths?: readonly string[]) {
  const { text, truncated } = await mirror.diff(base, head, { paths, maxBytes: MAX_DIFF_BYTES });
  return pullDiffOf(base, head, parseDiff(text, { truncated }));
}

/** The lines at the head that can take an inline comment, hunk by hunk. */
export function anchorableLines({ files }: PullDiff, path: string): LineRange[] {
  return (files.get(path)?.hunks ?? [])
    .filter(({ newLines }) => newLines > 0)
    .map(({ newStart, newLines }) => ({ start: newStart, end: newStart + newLines - 1 }));
}

/** GitHub refuses a whole review for one comment that does not lie within a single hunk. */
export const isAnchored = (diff: PullDiff, { path, startLine, line }: Anchor): boolean =>
  anchorableLines(diff, path).some(({ start, end }) => start <= startLine && startLine <= line && line <= end);
