import { LineSearch, readAlike } from './search.ts';
import { type Line, newLine, type TextFile } from './text-file.ts';
import { type Hunk, PatchError } from './types.ts';

const SHOWN_AROUND = 5;
const SHOWN_CHARACTERS = 240;

interface Placement {
  hunk: Hunk;
  name: string;
  start: number;
  /** The file's lines that the hunk keeps or removes. */
  length: number;
  /** Further places where it would have fitted as well. */
  others: number;
}

const textsOf = (hunk: Hunk, without: 'add' | 'remove') =>
  hunk.lines.filter(({ kind }) => kind !== without).map(({ text }) => text);

/** The file's new lines, and a warning for each hunk that may not have done what was meant. */
export function applyHunks(
  path: string,
  file: TextFile,
  hunks: readonly Hunk[],
): { lines: Line[]; warnings: string[] } {
  const texts = file.lines.map(({ text }) => text);
  const search = new LineSearch(texts);
  let cursor = 0;
  const placements = hunks.map((hunk, index): Placement => {
    const name = `${path}: hunk ${index + 1}`;
    const [start, ...others] = locate(hunk, search, cursor, texts.length);
    if (start === undefined) throw new PatchError(`${name} ${explainMiss(hunk, search, texts)}`);
    const length = textsOf(hunk, 'add').length;
    if (length > 0) cursor = start + length;
    return { hunk, name, start, length, others: others.length };
  });
  return { lines: splice(file, placements), warnings: placements.flatMap((placement) => doubts(placement, texts)) };
}

const indentOf = (line = '') => line.slice(0, line.length - line.trimStart().length);

function doubts({ hunk, name, start, others }: Placement, texts: readonly string[]): string[] {
  const warnings: string[] = [];
  if (others > 0 && hunk.anchors.length === 0) {
    warnings.push(`${name} fits in ${others + 1} places and went to the first, line ${start + 1}.`);
  }
  const offset = textsOf(hunk, 'add').findIndex(
    (line, at) => line.trim() !== '' && indentOf(line) !== indentOf(texts[start + at]),
  );
  if (offset >= 0 && hunk.lines.some(({ kind }) => kind === 'add')) {
    const indent = JSON.stringify(indentOf(texts[start + offset]));
    warnings.push(
      `${name} is indented unlike the file, whose line ${start + offset + 1} began with ${indent}. ` +
        'Its "+" lines went in as written: check their indentation.',
    );
  }
  return warnings;
}

function locate(hunk: Hunk, search: LineSearch, cursor: number, lineCount: number): number[] {
  const wanted = textsOf(hunk, 'add');
  const anchor = findAnchors(hunk, search, cursor) ?? findAnchors(hunk, search, 0);
  if (wanted.length === 0) {
    if (hunk.anchors.length === 0 || hunk.atEndOfFile) return [lineCount];
    return anchor === undefined ? [] : [anchor + 1];
  }
  const atEnd = hunk.atEndOfFile ? search.find(wanted, lineCount - wanted.length) : [];
  if (atEnd.length > 0) return atEnd;
  const inOrder = anchor === undefined ? [] : search.find(wanted, anchor);
  if (inOrder.length > 0) return inOrder;
  // A wrong anchor or order does no harm when only one place fits.
  const anywhere = search.find(wanted, 0);
  return anywhere.length === 1 ? anywhere : [];
}

function findAnchors({ anchors }: Hunk, search: LineSearch, from: number): number | undefined {
  let place: number | undefined = from;
  for (const anchor of anchors) if (place !== undefined) place = search.findAnchor(anchor, place);
  return place;
}

function splice(file: TextFile, placements: readonly Placement[]): Line[] {
  const edits = placements.flatMap(({ hunk, name, start }) => {
    let at = start;
    return hunk.lines.map((line) => ({ ...line, name, at: line.kind === 'add' ? at : at++ }));
  });
  const added = Map.groupBy(
    edits.filter(({ kind }) => kind === 'add'),
    ({ at }) => at,
  );
  const removed = new Set<number>();
  for (const { kind, at, name } of edits) {
    if (kind !== 'remove') continue;
    if (removed.has(at)) throw new PatchError(`${name} removes line ${at + 1}, as another does. Join the two hunks.`);
    removed.add(at);
  }
  const addedAt = (at: number) => added.get(at)?.map(({ text }) => newLine(text, file)) ?? [];
  return file.lines
    .flatMap((line, at) => (removed.has(at) ? addedAt(at) : [...addedAt(at), line]))
    .concat(addedAt(file.lines.length));
}

function explainMiss(hunk: Hunk, search: LineSearch, texts: readonly string[]): string {
  if (texts.length === 0) return 'does not fit: the file is empty.';
  const wanted = textsOf(hunk, 'add');
  if (wanted.length === 0) {
    return `names an "@@" line that is not there. The nearest:\n${excerpt(texts, search.nearest(hunk.anchors.slice(-1)))}`;
  }
  const places = search.find(wanted, 0);
  if (places.length > 0) {
    const numbers = places.slice(0, 5).map((start) => start + 1);
    return `fits at lines ${numbers.join(', ')}, but not after its "@@" line and the hunk before it. Add context.`;
  }
  const start = search.nearest(wanted);
  const offset = wanted.findIndex(
    (line, at) => texts[start + at] === undefined || !readAlike(line, texts[start + at] ?? ''),
  );
  const isApplied = hunk.lines.some(({ kind }) => kind === 'add') && search.find(textsOf(hunk, 'remove'), 0).length > 0;
  return [
    `does not fit${isApplied ? ', and may be applied already' : ''}. It expects:`,
    wanted[offset]?.slice(0, SHOWN_CHARACTERS),
    'The nearest lines of the file:',
    excerpt(texts, start + offset),
  ].join('\n');
}

function excerpt(texts: readonly string[], around: number): string {
  const first = Math.max(Math.min(around, texts.length - 1) - SHOWN_AROUND, 0);
  return texts
    .slice(first, first + 2 * SHOWN_AROUND + 1)
    .map((text, offset) => `${first + offset + 1}|${text.slice(0, SHOWN_CHARACTERS)}`)
    .join('\n');
}
