export interface DiffLine {
  kind: 'context' | 'added' | 'removed';
  /** With its line ending, which the last line of a file may lack. */
  text: string;
}

/** As in a hunk's header: 1-based, and a side with no lines starts at the line before the gap. */
export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: DiffLine[];
}

export interface FileDiff {
  /** Undefined for a file that was added. */
  oldPath: string | undefined;
  /** Undefined for a file that was deleted. */
  newPath: string | undefined;
  binary: boolean;
  hunks: Hunk[];
}

const FILE_HEADER = 'diff --git ';
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const LINE_KINDS: Record<string, DiffLine['kind']> = { ' ': 'context', '+': 'added', '-': 'removed' };
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Splits at `\n` alone, as git does, and keeps the endings. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Reads the output of `git diff`, with any amount of context. */
export function parseDiff(diff: string): FileDiff[] {
  const files: FileDiff[] = [];
  for (const line of splitLines(diff)) {
    if (line.startsWith(FILE_HEADER)) {
      const path = pathInFileHeader(line.slice(FILE_HEADER.length, -1));
      files.push({ oldPath: path, newPath: path, binary: false, hunks: [] });
      continue;
    }
    const file = files.at(-1);
    if (!file) continue;
    const header = HUNK_HEADER.exec(line);
    const hunk = file.hunks.at(-1);
    if (header) file.hunks.push(emptyHunk(header));
    else if (hunk) readHunkLine(hunk, line);
    else readExtendedHeader(file, line.slice(0, -1));
  }
  return files;
}

/** Applies any of one file's hunks, in order, to its old text. Throws when they are not from that text. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string {
  const lines = splitLines(text);
  let result = '';
  let next = 0;
  for (const hunk of hunks) {
    const start = hunk.oldLines === 0 ? hunk.oldStart : hunk.oldStart - 1;
    const end = start + hunk.oldLines;
    if (start < next || end > lines.length || lines.slice(start, end).join('') !== textWithout(hunk, 'added')) {
      throw new Error(`The hunk at line ${hunk.oldStart} does not match the file.`);
    }
    result += lines.slice(next, start).join('') + textWithout(hunk, 'removed');
    next = end;
  }
  return result + lines.slice(next).join('');
}

/** The hunk that undoes this one, for the new text. */
export function reverseHunk({ oldStart, oldLines, newStart, newLines, lines }: Hunk): Hunk {
  const opposite = { context: 'context', added: 'removed', removed: 'added' } as const;
  return {
    oldStart: newStart,
    oldLines: newLines,
    newStart: oldStart,
    newLines: oldLines,
    lines: lines.map(({ kind, text }) => ({ kind: opposite[kind], text })),
  };
}

const textWithout = (hunk: Hunk, kind: DiffLine['kind']) =>
  hunk.lines.map((line) => (line.kind === kind ? '' : line.text)).join('');

const emptyHunk = ([, oldStart, oldLines = '1', newStart, newLines = '1']: RegExpExecArray): Hunk => ({
  oldStart: Number(oldStart),
  oldLines: Number(oldLines),
  newStart: Number(newStart),
  newLines: Number(newLines),
  lines: [],
});

function readHunkLine(hunk: Hunk, line: string): void {
  const kind = LINE_KINDS[line.charAt(0)];
  const previous = hunk.lines.at(-1);
  if (kind) hunk.lines.push({ kind, text: line.slice(1) });
  else if (line.startsWith('\\') && previous) previous.text = previous.text.slice(0, -1);
}

function readExtendedHeader(file: FileDiff, line: string): void {
  const [, side, path = ''] = /^(?:rename|copy) (from|to) (.*)$/s.exec(line) ?? [];
  if (side) file[side === 'from' ? 'oldPath' : 'newPath'] = unquote(path);
  else if (line.startsWith('new file mode ')) file.oldPath = undefined;
  else if (line.startsWith('deleted file mode ')) file.newPath = undefined;
  else if (line.startsWith('Binary files ') || line === 'GIT binary patch') file.binary = true;
}

/** `a/NAME b/NAME` splits in the middle, whatever the name holds. Where the names differ, later lines give both. */
const pathInFileHeader = (names: string) => unquote(names.slice(0, (names.length - 1) / 2)).slice('a/'.length);

function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octals: string | undefined, letter: string) => {
    if (octals === undefined) return ESCAPES[letter] ?? letter;
    const bytes = octals.split('\\').slice(1);
    return Buffer.from(bytes.map((octal) => Number.parseInt(octal, 8))).toString();
  });
}
