import type { ApprovalRequest } from '../../../contract/approval.ts';
import { patchLines } from './diff.ts';
import { button, element } from './dom.ts';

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
  const card = element(
    'section',
    'card result approval warn',
    element('div', 'verdict', element('h2', '', 'Waiting for approval')),
    question,
    files.length > 0 && element('p', 'reason', `It changes ${files.join(', ')}.`),
    reason && element('p', 'reason muted', `The agent's reason: ${reason}`),
    element('div', 'action', isPatch ? patchLines(action) : element('pre', '', action)),
    element('div', 'actions', controls),
  );
  return Object.assign(card, { ariaLabel: 'Approval' });
}
