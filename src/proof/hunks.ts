import { parsePatch, type StructuredPatchHunk } from 'diff';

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
  /** Present where the mode of a file changed. */
  modes?: { old: string; new: string };
  hunks: Hunk[];
}

const LINE_KINDS: Record<string, DiffLine['kind']> = { ' ': 'context', '+': 'added', '-': 'removed' };

/** Splits at `\n` alone, as git does, and keeps the endings. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Reads the output of `git diff`, with any amount of context. The last file of a truncated one is left out. */
export function parseDiff(diff: string, { truncated = false } = {}): FileDiff[] {
  const sections = diff.split(/(?<=\n)(?=diff --git )/).slice(0, truncated ? -1 : undefined);
  return sections.filter(Boolean).map((section) => {
    // The library trims the names on the `---` and `+++` lines, so the header is read without them.
    const [header] = parsePatch(section.split('\n--- ', 1).join(''));
    return {
      oldPath: header?.isCreate ? undefined : header?.oldFileName?.slice('a/'.length),
      newPath: header?.isDelete ? undefined : header?.newFileName?.slice('b/'.length),
      // The library knows only the line that stands in for a binary patch.
      binary: header?.isBinary ?? /\nGIT binary patch\n/.test(section),
      ...(header?.oldMode && header.newMode && { modes: { old: header.oldMode, new: header.newMode } }),
      hunks: parsePatch(section).flatMap(({ hunks }) => hunks.map(hunkOf)),
    };
  });
}

function hunkOf({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): Hunk {
  return {
    // The library starts an empty side at the line after the gap.
    oldStart: oldLines === 0 ? oldStart - 1 : oldStart,
    oldLines,
    newStart: newLines === 0 ? newStart - 1 : newStart,
    newLines,
    lines: lines.flatMap((line, index) => {
      const kind = LINE_KINDS[line.charAt(0)];
      return kind ? { kind, text: line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n') } : [];
    }),
  };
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
