import type { Proof } from '../../../contract/proof.ts';
import { stepRows } from '../../../proof/describe.ts';
import { placeOf } from '../../../proof/wording.ts';
import { type Child, card, element, folded } from './dom.ts';
import { capitalised } from './format.ts';

export function receiptCard({ steps, guard, notes, hunks, base }: Proof): HTMLElement {
  const rows = stepRows(steps).map(({ label, command, outcome, result, excerpt }) =>
    folded(
      [
        element('span', 'stage', capitalised(label)),
        element('code', 'subject', command),
        element('span', `outcome ${result === 'passed' ? 'good' : 'bad'}`, outcome),
      ],
      element('pre', 'output', `$ ${command}\n${excerpt}`.trimEnd()),
    ),
  );
  const place = (where: Parameters<typeof placeOf>[0]) => element('code', '', placeOf(where));
  return card(
    'Receipt',
    element('span', 'muted', `Run by the host against ${base.slice(0, 7)}`),
    element('div', 'steps', rows),
    remarks(
      'The guard found',
      guard.map((finding) => [place(finding), ` ${finding.detail}`]),
    ),
    remarks(
      'Where to read: no test notices when these are reverted',
      (hunks?.unnoticed ?? []).map((hunk) => [place(hunk)]),
    ),
    remarks(
      'Notes',
      notes.map((note) => [note]),
    ),
  );
}

const remarks = (title: string, items: Child[][]): Child =>
  items.length > 0 &&
  element(
    'div',
    'remarks prose',
    element('h3', '', title),
    element(
      'ul',
      '',
      items.map((item) => element('li', '', item)),
    ),
  );
