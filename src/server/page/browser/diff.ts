import { button, card, element, folded, link } from './dom.ts';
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
    lines.map(({ kind, number, text }) =>
      element(
        'div',
        kind,
        element('span', 'number', number?.toString()),
        element('span', 'sign', SIGNS[kind]),
        element('code', '', text),
      ),
    ),
  );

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
