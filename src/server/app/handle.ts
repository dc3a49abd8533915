import { z } from 'zod';
import { connect } from '../../github/client.ts';
import type { Delivery } from '../../store/types.ts';
import { decide } from '../../triggers/decide.ts';
import { timeSchema } from '../../triggers/payloads.ts';
import type { Services } from '../services.ts';
import { onButton, pressSchema } from './buttons.ts';
import { sourceSchema } from './deliveries.ts';
import type { Tokens } from './tokens.ts';

const writtenAtSchema = z.union([
  z.object({ comment: z.object({ created_at: timeSchema }) }).transform(({ comment }) => comment.created_at),
  z.object({ review: z.object({ submitted_at: timeSchema }) }).transform(({ review }) => review.submitted_at),
]);

/** Decides a stored delivery as the Action would. Its id names the run, so a repeat makes no second one. */
export async function handleDelivery(delivery: Delivery, tokens: Tokens, { config, runs, log }: Services) {
  const { id, name, payload } = delivery;
  const { repository } = sourceSchema.parse(payload);
  const github = connect(await tokens.accessTo(repository), repository);
  const context = { github, runId: id, hasModelKey: Boolean(config.model.apiKey) };
  const press = name === 'check_run' ? pressSchema.safeParse(payload).data : undefined;
  const decision = await (press ? onButton(press, context) : decide(delivery, context));

  if (decision.kind === 'run') await runs.submit({ request: decision.request });
  if (decision.kind === 'control')
    await runs.control({ ...decision, givenAt: writtenAtSchema.safeParse(payload).data });
  const reason = decision.kind === 'done' ? decision.reason.split('\n')[0] : undefined;
  log.info(
    { deliveryId: id, event: name, repository: delivery.key, decision: decision.kind, reason },
    'Decided a webhook.',
  );
}
