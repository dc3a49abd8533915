import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, range, round, waitFor } from './stage.ts';

const REPOSITORIES = 10;

/** Sends on a fixed schedule and times from when each was due, so a slow answer cannot slow the load. */
function deliverAll(app, events, rate) {
  const startAt = performance.now() + 100;
  return Promise.all(
    events.map(async (event, index) => {
      const dueAt = startAt + (index * 1000) / rate;
      await sleep(dueAt - performance.now());
      const { status } = await app.deliver(event);
      return { ok: status >= 200 && status < 300, ms: performance.now() - dueAt };
    }),
  );
}

/** Each webhook is an `/agent help` on an issue of its own, which is lost unless that issue gets its reply. */
export async function measureWebhooks(stage, { webhooks, rate }) {
  const { github, app } = stage;
  const repos = range(REPOSITORIES).map((index) => github.createRepository({ name: `r${index}`, files: { a: '' } }));
  const asked = range(webhooks).map((index) => {
    const repo = repos[index % REPOSITORIES];
    const { number } = repo.openIssue({ title: 'A question' });
    const event = repo.events.issueComment(repo.comment(number, '/agent help'));
    return { event, replies: () => repo.comments(number, app.login).length };
  });
  const events = asked.map(({ event }) => event);

  app.webhookUrl = (await stage.startBare()).url;
  const bare = await deliverAll(app, events, rate);
  app.deliveries.length = 0;
  await stage.start('serve');
  const answers = await deliverAll(app, events, rate);
  const sentAt = performance.now();
  await waitFor(() => asked.every(({ replies }) => replies() > 0), 300);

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
    met: timeAt(answers, 0.99) <= 100 && Object.values(faults).every((count) => count === 0),
    webhooks,
    perSecond: rate,
    p50Ms: timeAt(answers, 0.5),
    p99Ms: timeAt(answers, 0.99),
    slowestMs: timeAt(answers, 1),
    bareNodeP99Ms: timeAt(bare, 0.99),
    lastReplyAfterSeconds: round((performance.now() - sentAt) / 1000),
    ...faults,
  };
}
