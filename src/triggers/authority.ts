import { canWrite } from '../github/permissions.ts';
import type { TriggerContext } from './decision.ts';

/** Only someone with write access can cause these, so the workflow's own command or prompt needs no further authority. */
export const WRITERS_EVENTS = ['schedule', 'workflow_dispatch', 'repository_dispatch', 'push', 'release'];

const bareName = (login: string) => login.toLowerCase().replace(/^@|\[bot\]$/g, '');

export const isBot = (login: string): boolean => login.endsWith('[bot]');

/** Whether this account may set the model to work. A bot must be listed, whatever access it has. */
export async function mayCommand(
  { github, allowUsers = [], allowBots = [] }: Pick<TriggerContext, 'github' | 'allowUsers' | 'allowBots'>,
  login: string,
): Promise<boolean> {
  const listed = (isBot(login) ? allowBots : allowUsers).map(bareName).includes(bareName(login));
  return listed || (!isBot(login) && canWrite(github, login));
}
