import { connect } from 'node:net';
import { promptText, toolOutputs } from '../../tests/fakes/model.ts';
import { CALCULATOR, goodFix, ISSUE, QUICK_SETTING, shell, submit } from '../../tests/fixtures/calculator.ts';
import { API_TOKEN } from '../../tests/support/server-process.ts';
import { memoryMiB, percentile, range, waitFor } from './stage.ts';
import { measureWebhooks } from './webhooks.ts';

const LOAD = { webhooks: 400, rate: 20 };
const THREAD_ROUNDS = 3;
const print = (megabytes) => `yes 'FAIL [worker_1] *** expected <a> to equal <b>' | head -c ${megabytes}000000`;

function threadOf(github, name, comments) {
  const repo = github.createRepository({ name, files: CALCULATOR });
  const { number } = repo.openIssue({ title: `Thread ${name}.`, body: 'It fails.' });
  for (const comment of range(comments)) {
    const lines = range(100).map(
      (line) => `[${comment}:${line}] ERROR *** at handler_${line} (src/a_b.js:${line}) <x>`,
    );
    repo.comment(number, lines.join('\n'));
  }
  return repo.events.issueComment(repo.comment(number, '/agent ask Why?'));
}

async function startRun({ app }, server, event) {
  const { guid } = await app.deliver(event);
  await waitFor(async () => (await server.request(`/agent/runs/${guid}`, { method: 'HEAD' })).ok, 120);
  return guid;
}

/** Asks for a stream, and never reads it. */
function stalledReader({ url }, id) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  socket.write(`GET /agent/runs/${id}/events HTTP/1.1\r\nHost: server\r\nAuthorization: Bearer ${API_TOKEN}\r\n\r\n`);
  return socket.pause().unref();
}

/** Webhooks, while one run reads 500 comments of logs and another prints 100 MB, then 16 MB in each run of its check. */
export function measureIsolation(stage) {
  const { github } = stage;
  const files = { ...CALCULATOR, '.github/agent.yml': `checks: ["${print(16)}; node --test"]\n${QUICK_SETTING}` };
  const loud = github.createRepository({ name: 'loud', files });
  const events = [
    threadOf(github, 'long', 500),
    loud.events.issueComment(loud.comment(loud.openIssue(ISSUE).number, '/agent fix')),
  ];
  stage.reply = (request) =>
    promptText(request).includes('Thread long.')
      ? submit({ outcome: 'answered' })
      : [shell(print(100)), ...goodFix()][toolOutputs(request).length];

  return measureWebhooks(stage, LOAD, async (server) => {
    const startedAt = Date.now();
    const ids = await Promise.all(events.map((event) => startRun(stage, server, event)));
    stalledReader(server, ids[1]);
    const runs = await Promise.all(ids.map((id) => server.client.waitForRun(id)));
    const attempts = server.logs.filter(({ msg }) => msg === 'run started').length;
    return {
      met: attempts === runs.length && runs.every(({ status }) => status === 'succeeded'),
      runs: runs.map(({ status, verdict, error }) => error ?? verdict ?? status),
      leasesLost: attempts - runs.length,
      runsSeconds: (Date.now() - startedAt) / 1000,
      serverPeakMiB: memoryMiB(server, 'VmHWM'),
    };
  });
}

/** From the webhook to the model's first request, for 50 and for 500 comments of logs. Both are past what is kept. */
export async function measureThreads(stage) {
  const server = await stage.start('serve');
  const waits = { 50: [], 500: [] };
  // The first round warms the server up, and is left out.
  for (const round of range(THREAD_ROUNDS + 1)) {
    for (const [comments, times] of Object.entries(waits)) {
      const event = threadOf(stage.github, `r${round}-${comments}`, Number(comments));
      let askedAt = 0;
      stage.reply = () => {
        askedAt ||= performance.now();
        return submit({ outcome: 'answered' });
      };
      const sentAt = performance.now();
      const { error } = await server.client.waitForRun(await startRun(stage, server, event));
      if (error) throw new Error(error);
      if (round > 0) times.push(askedAt - sentAt);
    }
  }
  const [shortMs, longMs] = Object.values(waits).map((times) => percentile(times, 0.5));
  return { met: longMs <= 1.5 * shortMs, shortMs, longMs, ratio: Number((longMs / shortMs).toFixed(2)) };
}
