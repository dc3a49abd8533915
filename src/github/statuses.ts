import { z } from 'zod';
import type { CheckRun } from './checks.ts';
import type { GitHub } from './client.ts';

/** A commit status, in the words of a check run. */
export type CommitStatus = Pick<CheckRun, 'id' | 'name' | 'headSha' | 'status' | 'conclusion' | 'url' | 'title'>;

const statusSchema = z.object({
  id: z.int(),
  context: z.string(),
  state: z.string(),
  description: z.string().nullish(),
  target_url: z
    .url({ protocol: /^https?$/, normalize: true })
    .nullish()
    .catch(undefined),
});

export const conclusionOfState = (state: string): string | undefined =>
  ({ success: 'success', failure: 'failure', error: 'failure' })[state];

/** Every status that the commit has had, newest first. */
export async function listStatuses({ octokit, repo, links }: GitHub, headSha: string): Promise<CommitStatus[]> {
  const parameters = { ...repo, ref: headSha, per_page: 100 };
  const all = await octokit.paginate(octokit.rest.repos.listCommitStatusesForRef, parameters);
  return z
    .array(statusSchema)
    .parse(all)
    .map(({ id, context, state, description, target_url }) => ({
      id,
      headSha,
      name: context,
      status: state === 'pending' ? 'in_progress' : 'completed',
      conclusion: conclusionOfState(state),
      title: description ?? '',
      // The other system chose it, and it will stand in a Markdown link.
      url:
        target_url?.replace(/[()\\`]/g, (character) => `%${character.charCodeAt(0).toString(16)}`) ??
        links.commit(headSha),
    }));
}
