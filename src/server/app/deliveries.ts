import { z } from 'zod';
import type { Repository } from '../../contract/request.ts';

/** Everything that can lead to a run, or tells what became of one. The rest is answered and forgotten. */
export const HANDLED_EVENTS = [
  'check_run.completed',
  'check_run.requested_action',
  'check_run.rerequested',
  'issue_comment.created',
  'issues.labeled',
  'pull_request.closed',
  'pull_request.labeled',
  'pull_request.opened',
  'pull_request.ready_for_review',
  'pull_request.reopened',
  'pull_request.synchronize',
  'pull_request_review.submitted',
  'pull_request_review_comment.created',
  'status',
  'workflow_run.completed',
] as const;

export const sourceSchema = z
  .object({
    installation: z.object({ id: z.int() }),
    repository: z.object({ name: z.string(), owner: z.object({ login: z.string() }) }),
  })
  .transform(({ installation, repository: { owner, name } }) => ({
    installationId: installation.id,
    repository: { owner: owner.login, name },
  }));

export const fullNameOf = ({ owner, name }: Repository): string => `${owner}/${name}`.toLowerCase();
