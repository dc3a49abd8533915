import { setTimeout as sleep } from 'node:timers/promises';
import type { Probot } from 'probot';
import { messageOf } from '../../contract/errors.ts';
import type { GitHubApp, Services } from '../services.ts';
import { attend } from './attend.ts';
import { readAppConfig } from './config.ts';
import { handleDelivery } from './handle.ts';
import { MissedDeliveries } from './missed.ts';
import { startProbot } from './probot.ts';
import { Tokens } from './tokens.ts';
import { hearWebhooks } from './webhooks.ts';

/** Deliveries also go missing while the server is up: at a proxy, or when the database is away. */
const RECOVERY_INTERVAL_MS = 5 * 60_000;

/** Asks nothing of GitHub yet, so the server starts while GitHub is down. */
export async function openApp(services: Services): Promise<GitHubApp> {
  const config = readAppConfig(services.config);
  const probot = await startProbot(config);
  const tokens = new Tokens(await probot.auth(), config);
  return {
    routes: [await hearWebhooks(probot, config, services)],
    listening: (signal) => void keepRecovering(probot, services, signal),
    handle: (delivery) => handleDelivery(delivery, tokens, services),
    installationOf: (repository) => tokens.installationOf(repository),
    attend: (run) => attend(run, tokens, services),
  };
}

async function keepRecovering(probot: Probot, { log }: Services, signal: AbortSignal): Promise<void> {
  const missed = new MissedDeliveries(await probot.auth());
  do {
    try {
      // They come from GitHub's own API, so there is no signature to check.
      const count = await missed.recover((delivery) => probot.receive(delivery as Parameters<Probot['receive']>[0]));
      log[count > 0 ? 'info' : 'debug']({ count }, 'Fetched the webhooks that were missed.');
    } catch (error) {
      log.warn({ reason: messageOf(error) }, 'Missed webhooks could not be fetched. The next try is in five minutes.');
    }
  } while (await sleep(RECOVERY_INTERVAL_MS, true, { signal }).catch(() => false));
}
