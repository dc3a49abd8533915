import type { Proof } from '../../../contract/proof.ts';
import { hunkTally, stepRows, testRows } from '../../../proof/describe.ts';
import { placeOf } from '../../../proof/wording.ts';
import { type Child, card, element, folded } from './dom.ts';
import { capitalised } from './format.ts';

export function receiptCard(proof: Proof): HTMLElement {
  const { guard, notes, hunks, base } = proof;
  const rows = stepRows(proof).map(({ label, command, outcome, result, excerpt }) =>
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
    remarks(
      'Tests',
      testRows(proof).map(({ label, count, named }) => [
        element('strong', '', `${capitalised(label.replaceAll('`', ''))}: ${count.toLocaleString('en-US')}`),
        ...named.map((test) =>
          element(
            'div',
            '',
            element('code', '', test.label),
            test.message && ` ${test.message.trim().split('\n', 1)[0]}`,
          ),
        ),
        named.length > 0 && count > named.length && element('div', 'muted', `and ${count - named.length} more`),
      ]),
    ),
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
      [...(hunks ? [hunkTally(hunks)] : []), ...notes].map((note) => [note]),
    ),
    element('div', 'steps', rows),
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
