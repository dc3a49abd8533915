import type { Probot } from 'probot';
import { messageOf } from '../../contract/errors.ts';
import { type Route, readBody } from '../http/route.ts';
import type { Services } from '../services.ts';
import type { AppConfig } from './config.ts';
import { fullNameOf, HEARD_EVENTS, sourceSchema } from './deliveries.ts';

/** Probot has no limit. The events that we hear hold only a few texts, each of 65,536 characters at most. */
const MAX_WEBHOOK_BYTES = 4 * 2 ** 20;

/** Probot verifies each webhook; all that is done before the answer is to store it. */
export async function hearWebhooks(probot: Probot, config: AppConfig, { inbox, log }: Services): Promise<Route> {
  probot.on([...HEARD_EVENTS], async ({ id, name, payload }) => {
    const { data: source } = sourceSchema.safeParse(payload);
    if (!source) return;
    const key = fullNameOf(source.repository);
    if (config.allows(source.repository, source.installationId)) await inbox.accept({ id, name, payload, key });
    else log.info({ deliveryId: id, repository: key }, 'Ignored a webhook: PULLWRIGHT_INSTALLATIONS does not list it.');
  });
  probot.onError((error) => log.warn({ reason: messageOf(error) }, 'A webhook was not stored.'));

  const verifyAndAnswer = await probot.getNodeMiddleware();
  return {
    method: 'POST',
    path: config.webhookPath,
    async handle({ request, response }) {
      request.body = (await readBody(request, MAX_WEBHOOK_BYTES)).toString();
      await verifyAndAnswer(request, response);
    },
  };
}
