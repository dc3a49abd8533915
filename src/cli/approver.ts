import { createInterface } from 'node:readline/promises';
import {
  type ApprovalDecision,
  type ApprovalRequest,
  type Approver,
  oneQuestionAtATime,
} from '../contract/approval.ts';
import { printable } from '../runs/terminal.ts';

async function ask(
  { tool, action, reason, hosts, write }: ApprovalRequest,
  signal: AbortSignal,
): Promise<ApprovalDecision> {
  const grants = [...hosts.map((host) => `reach ${host}`), ...(write ? ['write to the workspace'] : [])];
  const lines = [
    `\nThe agent wants to call ${tool}:`,
    action.replace(/^/gm, '    '),
    grants.length > 0 && `This one call could ${grants.join(' and ')}.`,
    reason && `Its reason: ${reason}`,
  ];
  console.error(printable(lines.filter(Boolean).join('\n')));
  // Not as a terminal, so that Ctrl-C still interrupts the run.
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  try {
    const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
    const answer = await Promise.race([terminal.question('Allow it? [y/N] ', { signal }), closed]);
    return /^y(es)?$/i.test(answer.trim()) ? 'approved' : 'denied';
  } finally {
    terminal.close();
  }
}

export const terminalApprover = (): Approver => oneQuestionAtATime(ask);
