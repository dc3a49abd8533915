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

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const TELLING_HEADER = /^(?:(?:old|new) mode|rename from|copy from|deleted file|Binary files) /;

/** Reads what `git diff` wrote. */
export function readPatch(patch: string): DiffFile[] {
  const files: DiffFile[] = [];
  let at: { old: number; new: number } | undefined;
  for (const line of patch.split('\n')) {
    const file = files.at(-1);
    const hunk = HUNK.exec(line);
    if (line.startsWith('diff --git ')) {
      // Both names are the same here, unless a later header gives the new one.
      const names = line.slice('diff --git '.length);
      files.push({ path: names.slice(Math.ceil(names.length / 2)).replace(/^("?)b\//, '$1'), lines: [] });
      at = undefined;
    } else if (file && hunk) {
      at = { old: Number(hunk[1]), new: Number(hunk[2]) };
      file.lines.push({ kind: 'note', text: line });
    } else if (file && at) {
      const text = line.slice(1);
      if (line.startsWith('+')) file.lines.push({ kind: 'added', text, number: at.new++ });
      if (line.startsWith('-')) file.lines.push({ kind: 'removed', text, number: at.old++ });
      if (line.startsWith('\\')) file.lines.push({ kind: 'note', text: text.trim() });
      if (line.startsWith(' ')) {
        file.lines.push({ kind: 'context', text, number: at.new++ });
        at.old++;
      }
    } else if (file) {
      file.path = /^(?:rename|copy) to (.*)/.exec(line)?.[1] ?? file.path;
      if (TELLING_HEADER.test(line)) file.lines.push({ kind: 'note', text: line });
      if (line === 'GIT binary patch') file.lines.push({ kind: 'note', text: 'A binary file' });
    }
  }
  return files;
}
