// Usage: node bench/server.ts [idle] [webhooks] [streams] [fleet] [--webhooks N] [--rate N] [--streams N] [--runs N]
//                             [--workers N] [--concurrency N] [--kills N]
// The bundle, SQLite, PostgreSQL, git and the sandbox are real. GitHub is the fake, and the model's replies are scripted.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { measureFleet } from './server/fleet.ts';
import { measureIdle } from './server/idle.ts';
import { buildBundle, withStage } from './server/stage.ts';
import { measureStreams } from './server/streams.ts';
import { measureWebhooks } from './server/webhooks.ts';

const SIZES = { webhooks: 1000, rate: 100, streams: 200, runs: 200, workers: 3, concurrency: 2, kills: 10 };
const MEASUREMENTS = {
  idle: [measureIdle, ['sqlite', 'postgres']],
  webhooks: [measureWebhooks, ['sqlite', 'postgres']],
  streams: [measureStreams, ['sqlite', 'postgres']],
  fleet: [measureFleet, ['postgres']],
};

const options = Object.fromEntries(Object.keys(SIZES).map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const sizes = Object.fromEntries(Object.entries(SIZES).map(([name, size]) => [name, Number(values[name] ?? size)]));
const names = positionals.length > 0 ? positionals : Object.keys(MEASUREMENTS);
if (!names.every((name) => name in MEASUREMENTS)) throw new Error(`Choose from ${Object.keys(MEASUREMENTS)}.`);

await buildBundle();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
for (const name of names) {
  const [measure, databases] = MEASUREMENTS[name];
  for (const database of databases) {
    const { met, ...figures } = await withStage(database, (stage) => measure(stage, sizes));
    console.log(`${name} on ${database}: ${met ? 'met' : 'MISSED'}`, figures);
    if (!met) process.exitCode = 1;
  }
}
