import type { GitHub } from '../github/client.ts';
import { type Decision, done, type GitHubEvent, type Order, type TriggerContext } from './decision.ts';

export async function onCiEvent(_event: GitHubEvent, _context: TriggerContext): Promise<Decision> {
  return done('Not built yet.');
}

/** What a workflow run that a person names is about. */
export async function locateRun(_github: GitHub, _id: number): Promise<Pick<Order, 'subject' | 'ci'>> {
  throw new Error('Not built yet.');
}
