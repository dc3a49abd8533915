import { setTimeout as sleep } from 'node:timers/promises';
import type { Probot } from 'probot';
import { z } from 'zod';
import { messageOf } from '../../contract/errors.ts';
import { hasModelKey } from '../../contract/model-access.ts';
import type { RunRequest } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import { withGrace } from '../../contract/stop.ts';
import { unlessAborted } from '../../contract/turns.ts';
import { connect, type GitHub } from '../../github/client.ts';
import { RateLimited } from '../../github/errors.ts';
import { getRepository } from '../../github/repository.ts';
import type { Delivery } from '../../store/types.ts';
import { timeSchema } from '../../triggers/payloads.ts';
import type { GitHubApp, RunAccess, ServerContext } from '../context.ts';
import { type Route, readBody } from '../http/route.ts';
import type { Asked } from './buttons.ts';
import { type AppConfig, readAppConfig } from './config.ts';
import { fullNameOf, HANDLED_EVENTS, sourceSchema } from './deliveries.ts';
import { MissedDeliveries } from './missed.ts';
import { startProbot } from './probot.ts';
import { RunCheck } from './run-check.ts';
import { Tokens } from './tokens.ts';

/** Deliveries also go missing while the server is up: at a proxy, or when the database is away. */
const RECOVERY_INTERVAL_MS = 5 * 60_000;
/** Probot has no limit. The events that we handle hold only a few texts, each of 65,536 characters at most. */
const MAX_WEBHOOK_BYTES = 4 * 2 ** 20;

const writtenAtSchema = z.union([
  z.object({ comment: z.object({ created_at: timeSchema }) }).transform(({ comment }) => comment.created_at),
  z.object({ review: z.object({ submitted_at: timeSchema }) }).transform(({ review }) => review.submitted_at),
]);

const pullStateSchema = z.object({
  action: z.enum(['closed', 'reopened']),
  pull_request: z.object({ number: z.int(), state: z.enum(['open', 'closed']), merged_at: z.string().nullish() }),
});

const rerunSchema = z.object({ action: z.literal('rerequested'), check_run: z.object({ external_id: z.string() }) });

type AppContext = Omit<ServerContext, 'app'>;

/** Asks nothing of GitHub yet, so the server starts while GitHub is down. */
export async function openApp(context: AppContext): Promise<GitHubApp> {
  const config = readAppConfig(context.config);
  const probot = await startProbot(config);
  const tokens = new Tokens(await probot.auth(), config);
  return {
    routes: [await webhookRoute(probot, config, context)],
    recoverMissed: (signal) => recoverMissed(probot, context, signal),
    handle: (delivery) => handleDelivery(delivery, tokens, context),
    installationOf: (repository) => tokens.installationOf(repository),
    accessTo: (repository) => tokens.accessTo(repository),
    startRun: (request, stop) => startRun(request, tokens, context, stop),
  };
}

/** Probot verifies each webhook; all that is done before the answer is to store it. */
async function webhookRoute(probot: Probot, config: AppConfig, { store, log }: AppContext): Promise<Route> {
  probot.on([...HANDLED_EVENTS], async ({ id, name, payload }) => {
    const { data: source } = sourceSchema.safeParse(payload);
    if (!source) return;
    const key = fullNameOf(source.repository);
    if (config.allows(source.repository, source.installationId)) await store.inbox.accept({ id, name, payload, key });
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

async function recoverMissed(probot: Probot, { log }: AppContext, signal: AbortSignal): Promise<void> {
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

/** For a press of "Re-run": a check run's external id names its run. */
async function askedBefore({ payload, key }: Delivery, store: AppContext['store']): Promise<Asked | undefined> {
  const id = rerunSchema.safeParse(payload).data?.check_run.external_id;
  const request = id === undefined ? undefined : (await store.runs.get(id))?.request;
  if (request?.origin.kind !== 'github' || fullNameOf(request.origin.repository) !== key) return undefined;
  return { task: request.task, text: request.text };
}

async function handleDelivery(delivery: Delivery, tokens: Tokens, { config, store, subprocess, log }: AppContext) {
  const { id, name, payload } = delivery;
  const { repository } = sourceSchema.parse(payload);
  const pull = name === 'pull_request' ? pullStateSchema.safeParse(payload).data?.pull_request : undefined;
  if (pull) await store.usage.setPullState(delivery.key, pull.number, pull.merged_at ? 'merged' : pull.state);
  const { token, ...access } = await tokens.accessTo(repository);
  const asked = await askedBefore(delivery, store);
  const job = { access, repository, delivery, asked, hasModelKey: hasModelKey(config.model) };
  const decision = await subprocess.run('decideWebhook', job, { token });

  if (decision.kind === 'run') await store.runs.submit({ request: decision.request });
  if (decision.kind === 'control') {
    await store.control.applyToThread({ ...decision, givenAt: writtenAtSchema.safeParse(payload).data });
  }
  const reason = decision.kind === 'done' ? decision.reason.split('\n')[0] : undefined;
  log.info(
    { deliveryId: id, event: name, repository: delivery.key, decision: decision.kind, reason },
    'Decided a webhook.',
  );
}

/** Gives a run its tokens and its link, and shows it as a check run. */
async function startRun(
  request: RunRequest,
  tokens: Tokens,
  context: AppContext,
  stop: AbortSignal,
): Promise<RunAccess> {
  const { origin, id, task } = request;
  if (origin.kind !== 'github') throw new Error(`The run ${id} is not on GitHub.`);
  const { repository, subject } = origin;
  const fullAccess = await tokens.accessTo(repository);
  const github = connect(fullAccess, repository);
  // A stopped run needs neither its link nor its check run so much that it should wait for them.
  const briefly = <Result>(work: Promise<Result>) =>
    withGrace(stop, (expired) =>
      unlessAborted(work, expired).catch((error) => (expired.aborted ? undefined : Promise.reject(error))),
    );
  const runUrl = await briefly(linkTo(id, github, context));
  // Verifying makes a check run of its own, which a branch rule can require.
  if (task === 'verify' || request.dryRun) return { github: fullAccess, runUrl };

  const { token, ...access } = fullAccess;
  const check = new RunCheck(github, request, subject, (report) =>
    context.subprocess.run(
      'writeCheckRun',
      { access, repository, report: { ...report, detailsUrl: runUrl } },
      { token },
    ),
  );
  await briefly(check.start()).catch((error) => {
    context.log.warn({ runId: id, reason: messageOf(error) }, 'The run goes on without its check run.');
  });
  async function finished(result: RunResult) {
    try {
      await briefly(check.finish(result));
    } catch (error) {
      if (!(error instanceof RateLimited)) throw error;
      // The run has ended and gives up its worker, but its check run would say "Working" for good.
      sleep(error.retryAfterMs, result, { ref: false })
        .then(finished)
        .catch((err) => context.log.warn({ runId: id, err }, "the run's end was not shown"));
    }
  }
  return { github: fullAccess, runUrl, finished };
}

/** Whoever has the link can read the transcript, so by default it is posted only where readers are known. */
async function linkTo(runId: string, github: GitHub, { config, runTokens }: AppContext): Promise<string | undefined> {
  if (!config.publicUrl) return undefined;
  if (!config.publicRunLinks && !(await getRepository(github)).private) return undefined;
  // A browser sends no fragment, so the token stays out of every access log.
  return `${config.publicUrl}/runs/${encodeURIComponent(runId)}#token=${runTokens.issue(runId)}`;
}
