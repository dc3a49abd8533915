import { setTimeout as sleep } from 'node:timers/promises';
import { promptText, toolOutputs } from '../../tests/fakes/model.ts';
import { CALCULATOR, goodFix, ISSUE } from '../../tests/fixtures/calculator.ts';
import { hasGap, memoryMiB, range, round } from './stage.ts';

const RUN_TIMEOUT_MS = 20 * 60_000;
/** A fourth death would fail the run, as it should. */
const MOST_DEATHS = 3;
/** A killed run rests until its claim lapses, so it takes more runs than slots to keep the workers busy. */
const RUNS_A_SLOT = 3;

/** A worker is killed once GitHub has done the write and before it hears so, which is when a write gets doubled. */
const WRITES = {
  commented: 'POST /issues/*/comments',
  pushed: 'POST /git-receive-pack',
  openedPull: 'POST /pulls',
  reported: 'PATCH /issues/comments/*',
  checked: 'POST /check-runs',
};
const MOMENTS = ['askingModel', 'proving', ...Object.keys(WRITES)];

/** The log lines that began the runs which a worker holds. */
function heldBy({ logs }) {
  const held = new Map();
  for (const line of logs) {
    if (line.msg === 'run started') held.set(line.runId, line);
    if (['run finished', 'run given back', 'run died'].includes(line.msg)) held.delete(line.runId);
  }
  return [...held.values()];
}

/** Follows a run's stream from the moment that its webhook has become a run. */
async function follow({ client, request }, id) {
  const signal = AbortSignal.timeout(RUN_TIMEOUT_MS);
  while (!signal.aborted && !(await request(`/agent/runs/${id}`, { method: 'HEAD' })).ok) await sleep(1000);
  const events = await Array.fromAsync(client.events(id, { signal })).catch(() => []);
  return { events, end: events.at(-1)?.data };
}

/** `/agent fix` on one repository a run, until that many workers have been killed. The database restarts halfway. */
export async function measureFleet(stage, { workers: workerCount, concurrency, kills }) {
  const { github, app, postgres } = stage;
  const server = await stage.start('serve', { PULLWRIGHT_CONCURRENCY: '0', PULLWRIGHT_REQUESTS_PER_MINUTE: '100000' });
  const startWorker = () => stage.start('worker', { PULLWRIGHT_CONCURRENCY: String(concurrency) });
  const workers = new Set(await Promise.all(range(workerCount).map(startWorker)));
  const [runs, dead, interrupted, recoveries] = [[], [], [], []];
  const killsAt = Object.fromEntries(MOMENTS.map((moment) => [moment, 0]));

  async function killAt(moment, text) {
    const run = runs[/\brun-(\d+)/.exec(text)?.[1]];
    const worker = [...workers].find((worker) => heldBy(worker).some(({ runId }) => runId === run?.id));
    const isDue = dead.length < kills && killsAt[moment] < kills / MOMENTS.length && !run?.killedAt.has(moment);
    if (!worker || !isDue || heldBy(worker).some(({ attempt }) => attempt > MOST_DEATHS)) return;
    run.killedAt.add(moment);
    killsAt[moment]++;
    workers.delete(worker);
    const isHalfway = dead.push(worker) === Math.ceil(kills / 2);
    await worker.kill();
    interrupted.push(...heldBy(worker).map((line) => ({ ...line, killedAt: Date.now() })));
    const recover = async () => {
      if (isHalfway)
        await postgres
          .stop()
          .then(() => sleep(3000))
          .then(postgres.start);
      // A worker that starts while the database is away exits, and its supervisor starts it again.
      workers.add(await startWorker().catch(() => sleep(10_000).then(startWorker)));
    };
    recoveries.push(recover());
  }

  for (const [moment, pattern] of Object.entries(WRITES)) {
    const isMeant = ({ body }) => moment !== 'reported' || body.body.includes('pull request #');
    github.on(pattern, (request) => isMeant(request) && killAt(moment, request.path), { after: true, times: Infinity });
  }
  stage.reply = async (request) => {
    const step = toolOutputs(request).length;
    if (step === 0) await killAt('askingModel', promptText(request));
    else void sleep((dead.length * 130) % 1000).then(() => killAt('proving', promptText(request)));
    return goodFix()[step];
  };

  const startedAt = Date.now();
  async function askUntilEnoughKills() {
    // Each run should take a kill, so with as many runs as kills a moment is never being reached.
    while (dead.length < kills && runs.length < kills) {
      const repo = github.createRepository({ name: `run-${runs.length}`, files: CALCULATOR });
      const { number } = repo.openIssue({ ...ISSUE, body: `${ISSUE.body} Seen in ${repo.name}.` });
      const run = { repo, number, killedAt: new Set() };
      runs.push(run);
      run.id = (await app.deliver(repo.events.issueComment(repo.comment(number, '/agent fix')))).guid;
      // What the database's absence refused, the server fetches from GitHub within five minutes.
      Object.assign(run, await follow(server, run.id));
    }
  }
  await Promise.all(range(workerCount * concurrency * RUNS_A_SLOT).map(askUntilEnoughKills));
  await Promise.all(recoveries);

  const starts = [...dead, ...workers].flatMap(({ logs }) => logs).filter(({ msg }) => msg === 'run started');
  const restartSeconds = interrupted.flatMap(({ runId, attempt, killedAt }) => {
    const next = starts.find((line) => line.runId === runId && line.attempt === attempt + 1);
    return next ? round((Date.parse(next.time) - killedAt) / 1000) : [];
  });
  const count = (isFaulty) => runs.filter(isFaulty).length;
  const faults = {
    notProven: count(({ end }) => end?.status !== 'succeeded' || end.verdict !== 'proven'),
    withoutOneComment: count(({ repo, number }) => repo.comments(number, app.login).length !== 1),
    withoutOnePull: count(({ repo }) => repo.pulls.length !== 1),
    withoutOneCommit: count(({ repo }) => Number(repo.git('rev-list', '--count', '--branches', '^main')) !== 1),
    withoutOneCheckRun: count(({ repo }) => repo.checkRuns.length !== 1),
    streamsWithGaps: count(({ events }) => hasGap(events)),
  };
  const slowestRestartSeconds = Math.max(0, ...restartSeconds);
  return {
    met: dead.length === kills && Object.values(faults).every((faulty) => faulty === 0) && slowestRestartSeconds <= 30,
    runs: runs.length,
    workers: `${workerCount} × ${concurrency}`,
    kills: dead.length,
    killsAt,
    runsRestarted: restartSeconds.length,
    medianRestartSeconds: restartSeconds.toSorted((a, b) => a - b)[restartSeconds.length >> 1],
    slowestRestartSeconds,
    seconds: round((Date.now() - startedAt) / 1000),
    workerPeakMiB: Math.max(...[...workers].map((worker) => memoryMiB(worker, 'VmHWM'))),
    ...faults,
    errors: [...new Set(runs.flatMap(({ end }) => end?.error ?? []))],
  };
}
