import { type FileDiff, type Hunk, parseDiff } from '../../../proof/hunks.ts';

export interface DiffLine {
  kind: 'added' | 'removed' | 'context' | 'note';
  text: string;
  /** In the new file, or in the old one for a line that was removed. */
  number?: number;
}

export interface DiffFile {
  path: string;
  lines: DiffLine[];
}

const note = (text: string): DiffLine => ({ kind: 'note', text });

/** A patch as the rows that the page shows. */
export const readPatch = (patch: string): DiffFile[] =>
  parseDiff(patch).map((file) => ({
    path: file.newPath ?? file.oldPath ?? '',
    lines: [...notesOn(file).map(note), ...file.hunks.flatMap(linesOf)],
  }));

const notesOn = ({ oldPath, newPath, modes, binary }: FileDiff): string[] =>
  [
    newPath === undefined && 'Deleted',
    oldPath && newPath && oldPath !== newPath && `Renamed from ${oldPath}`,
    modes && `Mode changed from ${modes.old} to ${modes.new}`,
    binary && 'Binary, or not UTF-8. The download has its change.',
  ].filter((text) => typeof text === 'string');

function linesOf({ oldStart, oldLines, newStart, newLines, lines }: Hunk): DiffLine[] {
  let [oldNumber, newNumber] = [oldStart - 1, newStart - 1];
  const rows = lines.flatMap(({ kind, text }) => {
    if (kind !== 'added') oldNumber++;
    if (kind !== 'removed') newNumber++;
    const row = { kind, text: text.replace(/\n$/, ''), number: kind === 'removed' ? oldNumber : newNumber };
    return text.endsWith('\n') ? [row] : [row, note('No newline at end of file')];
  });
  return [note(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`), ...rows];
}
