import type { RunView } from '../../../contract/api.ts';
import type { Proof } from '../../../contract/proof.ts';
import { placeOf } from '../../../proof/wording.ts';
import { element, link } from './dom.ts';
import { standingOf } from './format.ts';
import { prose } from './prose.ts';

const findingItem = (finding: NonNullable<RunView['findings']>[number]): HTMLElement =>
  element(
    'li',
    '',
    element('p', '', element('code', '', placeOf(finding)), ' ', element('strong', '', finding.title)),
    prose(finding.message),
  );

/** How the run ended, and what the reader can do next. */
export function resultCard(run: RunView, proof: Proof | undefined): HTMLElement {
  const { summary, error, nextActions, pullRequest, findings = [] } = run;
  const { word, tone } = standingOf(run);
  const label = pullRequest && `Open ${pullRequest.draft ? 'draft ' : ''}pull request #${pullRequest.number}`;
  const actions = nextActions.map((action) => element('li', '', prose(action)));
  const reason = error ?? proof?.reason;
  const card = element(
    'section',
    `card result ${tone}`,
    element('div', 'verdict', element('h2', '', word), reason && prose(reason)),
    summary && prose(summary),
    findings.length > 0 &&
      element('div', 'prose', element('h3', '', 'Findings'), element('ul', '', findings.map(findingItem))),
    actions.length > 0 && element('div', 'prose', element('h3', '', 'Next'), element('ul', '', actions)),
    pullRequest && element('div', 'actions', link(pullRequest.url, 'button primary', label)),
  );
  return Object.assign(card, { ariaLabel: 'Result' });
}
