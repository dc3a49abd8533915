import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { styleText } from 'node:util';
import {
  type ApprovalDecision,
  type ApprovalRequest,
  type Approver,
  oneQuestionAtATime,
} from '../contract/approval.ts';
import type { RunEvent } from '../contract/events.ts';
import { modelAccessFrom, withBaseUrl } from '../contract/model-access.ts';
import { OWN_MACHINE } from '../contract/policy.ts';
import { abortOnInterrupt } from '../runs/interruption.ts';
import { printable, terminalLine } from '../runs/terminal.ts';
import type { Host } from '../tasks/host.ts';
import { accessFrom } from './github-url.ts';
import type { RunOptions } from './options.ts';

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

const terminalApprover = (): Approver => oneQuestionAtATime(ask);

export const INTERRUPTED = 130;

const STYLES = { step: 'none', detail: 'dim', speech: 'italic', warning: 'yellow' } as const;

export const stateFolder = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'pullwright');

function showProgress(event: RunEvent): void {
  const line = terminalLine(event);
  if (line) console.error(styleText(STYLES[line.tone], line.text, { stream: process.stderr }));
}

/** Progress goes to standard error, which leaves standard output to the result. */
export function terminalHost({ baseUrl, modelApi, json }: Pick<RunOptions, 'baseUrl' | 'modelApi' | 'json'>): Host {
  const { env } = process;
  const access = modelAccessFrom(env);
  const machine = { env, hiddenPaths: [stateFolder()] };
  return {
    machine,
    policy: OWN_MACHINE,
    model: {
      ...withBaseUrl({ ...access, api: modelApi ?? access.api }, baseUrl),
      keySource: 'Set OPENAI_API_KEY or ANTHROPIC_API_KEY. A local server that needs no key takes any value.',
    },
    secrets: [env.GITHUB_TOKEN ?? ''],
    async remoteOf(folder) {
      const { openLocalRepository, requireOrigin } = await import('../onboarding/repository.ts');
      const { serverUrl, repository } = requireOrigin((await openLocalRepository(folder, machine)).origin);
      return { access: accessFrom(env, serverUrl), repository };
    },
    signal: abortOnInterrupt(() => process.exit(INTERRUPTED)),
    approver: process.stdin.isTTY ? terminalApprover() : undefined,
    events: json ? (event) => console.log(JSON.stringify(event)) : showProgress,
    onBug: (error) => env.PULLWRIGHT_DEBUG && console.error(error),
  };
}
