import { type Child, card, downloadButton, element, folded, foldedLazily } from './dom.ts';
import { type DiffFile, type DiffLine, readPatch } from './patch.ts';

/** A browser slows down on much more. */
const MAX_LINES = 5000;
/** What shows at first, in all. The rest is folded, so that the transcript below stays in reach. */
const AT_FIRST = { files: 8, lines: 60 };

const SIGNS = { added: '+', removed: '−', context: '', note: '' };

const diffLines = (lines: readonly DiffLine[]): HTMLElement =>
  element(
    'div',
    'diff',
    lines.map(({ kind, number, text }, index) => {
      const code = element('code', '', marked(text, counterpartOf(lines, index)));
      return element(
        'div',
        kind,
        element('span', 'number', number?.toString()),
        element('span', 'sign', SIGNS[kind]),
        code,
      );
    }),
  );

/** A patch in the model's own form, which has no line numbers. */
export const patchLines = (patch: string): HTMLElement =>
  diffLines(
    patch
      .trimEnd()
      .split('\n')
      .map((line) => {
        const kind = ({ '+': 'added', '-': 'removed', ' ': 'context' } as const)[line.charAt(0)];
        return kind ? { kind, text: line.slice(1) } : { kind: 'note', text: line };
      }),
  );

/** Where one line replaces one other, that other line. */
function counterpartOf(lines: readonly DiffLine[], index: number): string | undefined {
  const first = lines[index]?.kind === 'added' ? index - 1 : index;
  const [above, removed, added, below] = [-1, 0, 1, 2].map((offset) => lines[first + offset]);
  const isPair =
    removed?.kind === 'removed' && added?.kind === 'added' && above?.kind !== 'removed' && below?.kind !== 'added';
  return isPair ? (first === index ? added : removed).text : undefined;
}

/** Marks what lies between the start and the end that two lines share. */
function marked(text: string, counterpart: string | undefined): Child[] {
  if (counterpart === undefined) return [text];
  const [own, other] = [[...text], [...counterpart]];
  const shortest = Math.min(own.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && own[start] === other[start]) start++;
  while (start + end < shortest && own.at(-1 - end) === other.at(-1 - end)) end++;
  const part = (from: number, to?: number) => own.slice(from, to).join('');
  return [part(0, start), element('mark', '', part(start, own.length - end)), part(own.length - end)];
}

function tallyOf(lines: readonly DiffLine[]): Child {
  if (lines.every(({ kind }) => kind === 'note')) return false;
  const count = (wanted: DiffLine['kind']) => lines.filter(({ kind }) => kind === wanted).length;
  return element('span', 'tally', element('ins', '', `+${count('added')}`), element('del', '', `−${count('removed')}`));
}

function fileRow({ path, lines }: DiffFile, open = false): HTMLElement {
  const summary = [element('code', 'subject', path), tallyOf(lines)];
  if (lines.length === 0) return folded(summary, false);
  const left = lines.length - MAX_LINES;
  const ending: DiffLine[] = left > 0 ? [{ kind: 'note', text: `${left} more lines are in the download.` }] : [];
  return foldedLazily(summary, () => diffLines([...lines.slice(0, MAX_LINES), ...ending]), open);
}

export function diffCard(patch: string, fileName: string): HTMLElement {
  const files = readPatch(patch);
  let room = AT_FIRST.lines;
  const rows = files.slice(0, AT_FIRST.files).map((file) => {
    const fits = file.lines.length <= room;
    if (fits) room -= file.lines.length;
    return fileRow(file, fits);
  });
  const rest = files.slice(AT_FIRST.files);
  if (rest.length > 0) {
    const name = element('span', 'subject', `${rest.length} more ${rest.length === 1 ? 'file' : 'files'}`);
    rows.push(
      foldedLazily([name, tallyOf(rest.flatMap(({ lines }) => lines))], () => rest.map((file) => fileRow(file))),
    );
  }
  return card('Diff', downloadButton('Download patch', fileName, patch), element('div', 'files', rows));
}
