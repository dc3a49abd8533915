import type { RunView } from '../../../contract/api.ts';
import type { Proof } from '../../../contract/proof.ts';
import { placeOf } from '../../../proof/wording.ts';
import { button, type Child, element, link } from './dom.ts';
import { standingOf, type Tone } from './format.ts';
import { prose } from './prose.ts';

const banner = (tone: Tone, title: string, reason: string | undefined, ...content: Child[]): HTMLElement =>
  Object.assign(
    element(
      'section',
      `card result ${tone}`,
      element('div', 'verdict', element('h2', '', title), reason && prose(reason)),
      content,
    ),
    { ariaLabel: 'Result' },
  );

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
  return banner(
    tone,
    word,
    error ?? proof?.reason,
    summary && prose(summary),
    findings.length > 0 &&
      element('div', 'prose', element('h3', '', 'Findings'), element('ul', '', findings.map(findingItem))),
    actions.length > 0 && element('div', 'prose', element('h3', '', 'Next'), element('ul', '', actions)),
    pullRequest && element('div', 'actions', link(pullRequest.url, 'button primary', label)),
  );
}

/** `answer` is absent for a visitor who may only watch. */
export function approvalCard(
  { action, reason, hosts, write }: NonNullable<RunView['approval']>,
  answer: ((decision: 'approved' | 'denied') => Promise<unknown>) | undefined,
): HTMLElement {
  const grants = [...hosts.map((host) => `reach ${host}`), ...(write ? ['write to the workspace'] : [])];
  return banner(
    'warn',
    'Waiting for approval',
    undefined,
    element(
      'div',
      'prose',
      grants.length > 0 && element('p', '', `This one call would be allowed to ${grants.join(' and ')}.`),
      reason && element('p', '', `The agent's reason: ${reason}`),
      element('pre', '', action),
    ),
    answer
      ? element(
          'div',
          'actions',
          button('Approve', 'primary', () => answer('approved')),
          button('Deny', '', () => answer('denied')),
        )
      : element('p', 'muted', 'A writer can comment /agent approve or /agent deny.'),
  );
}
