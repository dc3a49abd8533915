import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { cpuMs, percentile, range, round, waitFor } from './stage.ts';

const REPOSITORIES = 10;

/** From a thread of its own, so that the fake GitHub's work is not taken for the server's. */
async function deliverAll(url, { webhookSecret, installationId }, events, rate) {
  const workerData = { url, webhookSecret, installationId, events: JSON.stringify(events), rate };
  const [answers] = await once(new Worker(new URL('sender.ts', import.meta.url), { workerData }), 'message');
  return answers;
}

/**
 * Each webhook is an `/agent help` on an issue of its own, which is lost unless that issue gets its reply.
 * `meanwhile` gives the server other work, and adds figures of its own.
 */
export async function measureWebhooks(stage, { webhooks, rate }, meanwhile = async (_server) => ({ met: true })) {
  const { github, app } = stage;
  const repos = range(REPOSITORIES).map((index) => github.createRepository({ name: `r${index}`, files: { a: '' } }));
  const asked = range(webhooks).map((index) => {
    const repo = repos[index % REPOSITORIES];
    const { number } = repo.openIssue({ title: 'A question' });
    const event = repo.events.issueComment(repo.comment(number, '/agent help'));
    return { event, replies: () => repo.comments(number, app.login).length };
  });
  const events = asked.map(({ event }) => event);

  const bare = await deliverAll((await stage.startBare()).url, app, events, rate);
  const server = await stage.start('serve');
  const startCpuMs = cpuMs(server);
  const otherWork = meanwhile(server);
  const answers = await deliverAll(app.webhookUrl, app, events, rate);
  const sentAt = performance.now();
  await waitFor(() => asked.every(({ replies }) => replies() > 0), 300);
  const lastReplyAfterSeconds = round((performance.now() - sentAt) / 1000);
  const { met, ...others } = await otherWork;

  const timeAt = (timed, share) =>
    percentile(
      timed.map(({ ms }) => ms),
      share,
    );
  const faults = {
    refused: answers.filter(({ ok }) => !ok).length,
    lost: asked.filter(({ replies }) => replies() === 0).length,
    duplicated: asked.filter(({ replies }) => replies() > 1).length,
  };
  return {
    met: met && timeAt(answers, 0.99) <= 100 && Object.values(faults).every((count) => count === 0),
    webhooks,
    perSecond: rate,
    p50Ms: timeAt(answers, 0.5),
    p99Ms: timeAt(answers, 0.99),
    slowestMs: timeAt(answers, 1),
    bareNodeP99Ms: timeAt(bare, 0.99),
    serverCpuMsEach: round((cpuMs(server) - startCpuMs) / webhooks),
    lastReplyAfterSeconds,
    ...faults,
    ...others,
  };
}
