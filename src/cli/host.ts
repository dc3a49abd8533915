import { homedir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import type { RunEvent } from '../contract/events.ts';
import { modelAccessFrom, withBaseUrl } from '../contract/model-access.ts';
import { OWN_MACHINE } from '../contract/policy.ts';
import { abortOnInterrupt } from '../runs/interruption.ts';
import { terminalLine } from '../runs/terminal.ts';
import type { Host } from '../tasks/host.ts';
import { terminalApprover } from './approver.ts';
import { accessFrom } from './github-url.ts';
import type { RunOptions } from './options.ts';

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
