import { setTimeout as sleep } from 'node:timers/promises';
import { toolOutputs } from '../../tests/fakes/model.ts';
import { CALCULATOR, goodFix, ISSUE } from '../../tests/fixtures/calculator.ts';
import { hasGap, memoryMiB, range, round, waitFor } from './stage.ts';

const REPOSITORIES = 10;
const SECONDS_A_RUN = 60;

/** The log lines that began the runs which a worker holds. */
function heldBy({ logs }) {
  const held = new Map();
  for (const line of logs) {
    if (line.msg === 'run started') held.set(line.runId, line);
    if (line.msg === 'run finished' || line.msg === 'run given back') held.delete(line.runId);
  }
  return [...held.values()];
}

/** Follows a run's stream from the moment that its webhook has become a run. */
async function follow({ client, request }, id, signal) {
  while (!signal.aborted && !(await request(`/agent/runs/${id}`, { method: 'HEAD' })).ok) await sleep(1000);
  const events = await Array.fromAsync(client.events(id, { signal })).catch(() => []);
  return { events, end: events.at(-1)?.data };
}

/** `/agent fix` on one issue a run, while workers are killed and the database restarts, at even steps of progress. */
export async function measureFleet(stage, { runs, workers: workerCount, concurrency, kills }) {
  const { github, app, postgres } = stage;
  stage.reply = (request) => goodFix()[toolOutputs(request).length];
  const repos = range(REPOSITORIES).map((index) => github.createRepository({ name: `r${index}`, files: CALCULATOR }));
  const server = await stage.start('serve', { PULLWRIGHT_CONCURRENCY: '0', PULLWRIGHT_REQUESTS_PER_MINUTE: '100000' });
  const startWorker = () => stage.start('worker', { PULLWRIGHT_CONCURRENCY: String(concurrency) });
  const workers = await Promise.all(range(workerCount).map(startWorker));
  const dead = [];

  const startedAt = Date.now();
  const deadline = AbortSignal.timeout((runs + 5) * SECONDS_A_RUN * 1000);
  let ended = 0;
  const following = range(runs).map(async (index) => {
    const repo = repos[index % REPOSITORIES];
    const { number } = repo.openIssue(ISSUE);
    const { guid } = await app.deliver(repo.events.issueComment(repo.comment(number, '/agent fix')));
    const followed = await follow(server, guid, deadline);
    ended++;
    return { ...followed, repo, number };
  });

  const interrupted = [];
  let databaseRestarts = 0;
  const steps = range(kills).map((index) => async () => {
    const slot = index % workerCount;
    await waitFor(() => heldBy(workers[slot]).length > 0, 5);
    await sleep((index * 700) % 2000);
    await workers[slot].kill();
    interrupted.push(...heldBy(workers[slot]).map((line) => ({ ...line, killedAt: Date.now() })));
    dead.push(workers[slot]);
    workers[slot] = await startWorker();
  });
  steps.splice(kills / 2, 0, async () => {
    await postgres.stop();
    await sleep(3000);
    await postgres.start();
    databaseRestarts++;
  });
  for (const [index, step] of steps.entries()) {
    await waitFor(() => ended >= Math.floor((runs * (index + 1)) / (steps.length + 2)), Infinity);
    await step();
  }
  const results = await Promise.all(following);
  const seconds = round((Date.now() - startedAt) / 1000);

  const starts = [...dead, ...workers].flatMap(({ logs }) => logs).filter(({ msg }) => msg === 'run started');
  const restartSeconds = interrupted.flatMap(({ runId, attempt, killedAt }) => {
    const next = starts.find((line) => line.runId === runId && line.attempt === attempt + 1);
    return next ? round((Date.parse(next.time) - killedAt) / 1000) : [];
  });
  const count = (isFaulty) => results.filter(isFaulty).length;
  const pullsOf = ({ repo, number }) => repo.pulls.filter(({ body }) => new RegExp(`Fixes #${number}\\b`).test(body));
  const faults = {
    notProven: count(({ end }) => end?.status !== 'succeeded' || end.verdict !== 'proven'),
    withoutOneComment: count(({ repo, number }) => repo.comments(number, app.login).length !== 1),
    withoutOnePull: count((result) => pullsOf(result).length !== 1),
    streamsWithGaps: count(({ events }) => hasGap(events)),
  };
  const slowestRestartSeconds = Math.max(0, ...restartSeconds);
  return {
    met: Object.values(faults).every((faulty) => faulty === 0) && slowestRestartSeconds <= 30,
    runs,
    workers: `${workerCount} × ${concurrency}`,
    kills: dead.length,
    databaseRestarts,
    runsRestarted: restartSeconds.length,
    slowestRestartSeconds,
    seconds,
    workerPeakMiB: Math.max(...workers.map((worker) => memoryMiB(worker, 'VmHWM'))),
    ...faults,
    errors: [...new Set(results.flatMap(({ end }) => end?.error ?? []))],
  };
}
