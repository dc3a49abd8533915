// The cards of a run's page that are drawn from its record.
import type { RunView } from '../../../contract/api.ts';
import type { ApprovalRequest } from '../../../contract/approval.ts';
import type { Proof } from '../../../contract/proof.ts';
import type { Usage } from '../../../contract/usage.ts';
import { placeOf } from '../../../proof/wording.ts';
import { turnCharts } from './chart.ts';
import { patchLines } from './diff.ts';
import { button, card, element, figures, link } from './dom.ts';
import { cacheShare, capitalised, compact, dateTime, dollars, percent, statusLabel } from './format.ts';
import { prose } from './prose.ts';

const ASKS: Record<string, string> = {
  exec_command: 'run this command',
  git: 'run this git command',
  run_tests: 'run these tests',
  apply_patch: 'apply this patch',
  write_stdin: 'type this into a running command',
};
const FILE_HEADER = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):\s*(.+)/gm;
/** More than this may not fit without scrolling, and a browser may draw no scroll bar. */
const SHORT = { lines: 5, characters: 200 };

/** `answer` is absent for a visitor who may only watch. */
export function approvalCard(
  { tool, action, reason, hosts, write }: ApprovalRequest,
  answer: ((decision: 'approved' | 'denied') => Promise<unknown>) | undefined,
): HTMLElement {
  const grants = [...hosts.map((host) => `reach ${host}`), ...(write ? ['write to the workspace'] : [])];
  const lines = action.trimEnd().split('\n').length;
  const [count, unit] = lines > SHORT.lines ? [lines, 'lines'] : [action.length, 'characters'];
  const isLong = lines > SHORT.lines || action.length > SHORT.characters;
  const size = isLong ? `, of ${count.toLocaleString('en-US')} ${unit}` : '';
  const question = element(
    'p',
    '',
    `The agent asks to ${ASKS[tool] ?? `call ${tool} with this`}${size}. `,
    grants.length > 0 && element('strong', '', `This one call would be allowed to ${grants.join(' and ')}.`),
  );
  const isPatch = tool === 'apply_patch';
  const files = isPatch ? Array.from(action.matchAll(FILE_HEADER), ([, path]) => path) : [];
  const controls = answer
    ? [button('Approve', 'primary', () => answer('approved')), button('Deny', '', () => answer('denied'))]
    : element('p', 'muted', 'A writer can comment /agent approve or /agent deny.');
  const section = element(
    'section',
    'card result approval warn',
    element('div', 'verdict', element('h2', '', 'Waiting for approval')),
    question,
    files.length > 0 && element('p', 'reason', `It changes ${files.join(', ')}.`),
    reason && element('p', 'reason muted', `The agent's reason: ${reason}`),
    element('div', 'action', isPatch ? patchLines(action) : element('pre', '', action)),
    element('div', 'actions', controls),
  );
  return Object.assign(section, { ariaLabel: 'Approval' });
}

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
  const { word, tone } = statusLabel(run);
  const label = pullRequest && `Open ${pullRequest.draft ? 'draft ' : ''}pull request #${pullRequest.number}`;
  const actions = nextActions.map((action) => element('li', '', prose(action)));
  const reason = error ?? proof?.reason;
  const section = element(
    'section',
    `card result ${tone}`,
    element('div', 'verdict', element('h2', '', word), reason && prose(reason)),
    summary && prose(summary),
    findings.length > 0 &&
      element('div', 'prose', element('h3', '', 'Findings'), element('ul', '', findings.map(findingItem))),
    actions.length > 0 && element('div', 'prose', element('h3', '', 'Next'), element('ul', '', actions)),
    pullRequest && element('div', 'actions', link(pullRequest.url, 'button primary', label)),
  );
  return Object.assign(section, { ariaLabel: 'Result' });
}

export const usageCard = (total: Usage, turns: readonly Usage[]): HTMLElement =>
  card(
    'Usage',
    element('span', 'muted', total.turns === 1 ? '1 turn' : `${total.turns} turns`),
    figures(
      ['Tokens', compact(total.inputTokens + total.outputTokens)],
      ['Cached', percent(cacheShare(total))],
      ['Cost', dollars(total.costUsd)],
    ),
    turns.length > 0 && turnCharts(turns),
  );

export function detailsCard(run: RunView, model: string | undefined): HTMLElement {
  const facts = [
    ['Model', model],
    ['Permissions', run.kind === 'prompt' ? run.permissionMode : undefined],
    ['Folder', run.workdir],
    ['Branch', run.branch],
    ['Thread', run.threadId],
    ['Restarts', run.restarts > 0 ? String(run.restarts) : undefined],
    ...run.audit.map(({ action, actor, at }) => [capitalised(action), `by ${actor}, ${dateTime(at)}`]),
    ['Run', run.id],
  ];
  const entries = facts.flatMap(([name, value]) => (value ? [element('dt', '', name), element('dd', '', value)] : []));
  return card('Details', undefined, element('dl', 'facts', entries));
}
