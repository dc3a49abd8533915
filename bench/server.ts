// Usage: node bench/server.ts [idle] [webhooks] [isolation] [threads] [streams] [fleet]
//                             [--webhooks N] [--rate N] [--streams N] [--workers N] [--concurrency N] [--kills N]
//                             [--database sqlite|postgres]
// The bundle, SQLite, PostgreSQL, git and the sandbox are real. GitHub is the fake, and the model's replies are scripted.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { measureFleet } from './server/fleet.ts';
import { measureIdle } from './server/idle.ts';
import { measureIsolation, measureThreads } from './server/isolation.ts';
import { buildBundle, withStage } from './server/stage.ts';
import { measureStreams } from './server/streams.ts';
import { measureWebhooks } from './server/webhooks.ts';

const SIZES = { webhooks: 1000, rate: 100, streams: 200, workers: 3, concurrency: 1, kills: 100 };
const MEASUREMENTS = {
  idle: [measureIdle, ['sqlite', 'postgres']],
  webhooks: [measureWebhooks, ['sqlite', 'postgres']],
  isolation: [measureIsolation, ['sqlite', 'postgres']],
  threads: [measureThreads, ['sqlite']],
  streams: [measureStreams, ['sqlite', 'postgres']],
  fleet: [measureFleet, ['postgres']],
};

const options = Object.fromEntries([...Object.keys(SIZES), 'database'].map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const sizes = Object.fromEntries(Object.entries(SIZES).map(([name, size]) => [name, Number(values[name] ?? size)]));
const names = positionals.length > 0 ? positionals : Object.keys(MEASUREMENTS);
if (!names.every((name) => name in MEASUREMENTS)) throw new Error(`Choose from ${Object.keys(MEASUREMENTS)}.`);

await buildBundle();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
for (const name of names) {
  const [measure, databases] = MEASUREMENTS[name];
  for (const database of databases.filter((each) => each === (values.database ?? each))) {
    const { met, ...figures } = await withStage(database, (stage) => measure(stage, sizes));
    console.log(`${name} on ${database}: ${met ? 'met' : 'MISSED'}`, figures);
    if (!met) process.exitCode = 1;
  }
}
