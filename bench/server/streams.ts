import { setTimeout as sleep } from 'node:timers/promises';
import { say, toolOutputs } from '../../tests/fakes/model.ts';
import { shell } from '../../tests/fixtures/calculator.ts';
import { hasGap, memoryMiB, percentile, range, waitFor } from './stage.ts';

const RUNS = 3;
const COMMANDS = 20;

/** Streams spread over live runs, whose model holds back until the server counts them all as open. */
export async function measureStreams(stage, { streams }) {
  const allOpen = Promise.withResolvers();
  stage.reply = async (request) => {
    await Promise.all([allOpen.promise, sleep(200)]);
    const done = toolOutputs(request).length;
    return done < COMMANDS ? shell(`seq ${100 + done}`) : say('Done.');
  };
  const workdir = stage.folder();
  const server = await stage.start('serve', { PULLWRIGHT_WORKDIR_ROOTS: workdir });
  const runs = await Promise.all(range(RUNS).map(() => server.client.createRun({ workdir, task: 'Count.' })));

  const delays = [];
  let openedAt = Infinity;
  const reading = range(streams).map((index) =>
    Array.fromAsync(server.client.events(runs[index % RUNS].id), (event) => {
      if (Date.parse(event.at) > openedAt) delays.push(Date.now() - Date.parse(event.at));
      return event;
    }),
  );
  const metrics = async () => (await server.request('/metrics')).text();
  const wereOpenAtOnce = await waitFor(async () => (await metrics()).includes(`_event_streams ${streams}\n`), 60);
  openedAt = Date.now();
  allOpen.resolve();
  const received = await Promise.all(reading);

  const withGaps = received.filter(hasGap).length;
  return {
    met: wereOpenAtOnce && withGaps === 0,
    streams,
    wereOpenAtOnce,
    withGaps,
    events: received.flat().length,
    delayP50Ms: percentile(delays, 0.5),
    delayP99Ms: percentile(delays, 0.99),
    peakMiB: memoryMiB(server, 'VmHWM'),
  };
}
