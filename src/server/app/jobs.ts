// The App's heavy work, which is done in a subprocess: both jobs parse Markdown that anyone may have written.
import type { Repository } from '../../contract/request.ts';
import { type CheckReport, ensureCheckRun } from '../../github/checks.ts';
import { connect, type GitHubAccess } from '../../github/client.ts';
import type { Delivery } from '../../store/types.ts';
import { decide } from '../../triggers/decide.ts';
import type { Decision } from '../../triggers/decision.ts';
import { type Asked, onButton, pressSchema } from './buttons.ts';

interface Target {
  access: Omit<GitHubAccess, 'token'>;
  repository: Repository;
}

type TokenSource = Pick<GitHubAccess, 'token'>;

/** Decides a stored delivery as the Action would. Its id names the run, so a repeat makes no second one. */
export function decideWebhook(
  {
    access,
    repository,
    delivery,
    hasModelKey,
    asked,
  }: Target & { delivery: Delivery; hasModelKey: boolean; asked?: Asked },
  { token }: TokenSource,
): Promise<Decision> {
  const context = { github: connect({ ...access, token }, repository), runId: delivery.id, hasModelKey };
  const press = delivery.name === 'check_run' ? pressSchema.safeParse(delivery.payload).data : undefined;
  return press ? onButton(press, context, asked) : decide(delivery, context);
}

export async function writeCheckRun(
  { access, repository, report }: Target & { report: CheckReport },
  { token }: TokenSource,
): Promise<void> {
  await ensureCheckRun(connect({ ...access, token }, repository), report);
}
