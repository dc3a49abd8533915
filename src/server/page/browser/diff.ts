import { button, type Child, card, element, folded, link } from './dom.ts';
import { type DiffLine, readPatch } from './patch.ts';

/** A browser slows down on much more. */
const MAX_LINES = 5000;
const MAX_FILES = 300;
const MAX_OPEN_LINES = 400;

const SIGNS = { added: '+', removed: '−', context: '', note: '' };

export const diffLines = (lines: readonly DiffLine[]): HTMLElement =>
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

export function diffCard(patch: string, fileName: string): HTMLElement {
  const files = readPatch(patch);
  let room = MAX_LINES;
  const rows = files.slice(0, MAX_FILES).map(({ path, lines }) => {
    const count = (wanted: DiffLine['kind']) => lines.filter(({ kind }) => kind === wanted).length;
    const shown = lines.slice(0, room);
    room -= shown.length;
    const left = lines.length - shown.length;
    if (left > 0) shown.push({ kind: 'note', text: `${left} more lines are in the download.` });
    const tally = element(
      'span',
      'tally',
      element('ins', '', `+${count('added')}`),
      element('del', '', `−${count('removed')}`),
    );
    return folded(
      [element('code', 'subject', path), tally],
      shown.length > 0 && diffLines(shown),
      lines.length <= MAX_OPEN_LINES,
    );
  });
  const download = button('Download patch', 'small', () => {
    const address = URL.createObjectURL(new Blob([patch], { type: 'text/x-diff' }));
    Object.assign(link(address, ''), { download: fileName }).click();
    URL.revokeObjectURL(address);
  });
  const rest =
    files.length > MAX_FILES && element('p', 'empty', `${files.length - MAX_FILES} more files are in the download.`);
  return card('Diff', download, rows, rest);
}
