// Usage: node bench/logs.ts [CLI]    Time and peak memory of `pullwright logs` on generated logs.
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { execa } from 'execa';

const cli = process.argv[2] ?? join(import.meta.dirname, '../dist/cli.js');
const MEGABYTE = 1_000_000;
const NEEDLE = 'src/ledger.c:88:5: error: use of undeclared identifier balance';
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const NOISE = [
  (n: number) => `\x1b[32m  ✓\x1b[0m handles case ${n} of the parser (${n % 97} ms)`,
  (n: number) => `cc -O2 -Wall -Iinclude -c src/module_${n}/unit.c -o build/module_${n}/unit.o`,
  (n: number) => `DEBUG worker ${n % 16} took job ${n.toString(36)} from the queue`,
  (n: number) => `src/module_${n}/unit.c:${n % 400}:9: warning: unused variable 'v${n}'`,
  (n: number) => `WARN request ${n} failed, retrying`,
];

/** No two lines are alike, and the one that matters is in the middle. */
function* jobLog(bytes: number) {
  const stamped = (text: string) => `2026-01-05T10:00:00.0000000Z ${text}\n`;
  yield stamped('##[group]Run make test') + stamped('##[endgroup]');
  let line = 0;
  for (const ending of [NEEDLE, '##[error]Process completed with exit code 2.']) {
    for (let left = bytes / 2; left > 0; ) {
      const chunk = Array.from({ length: 200 }, () => NOISE.map((noise) => stamped(noise(line++))).join('')).join('');
      left -= Buffer.byteLength(chunk);
      yield chunk;
    }
    yield stamped(ending);
  }
}

function* oneLine(bytes: number) {
  yield NEEDLE;
  for (let left = bytes; left > 0; left -= MEGABYTE) yield 'x'.repeat(MEGABYTE);
}

const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));

async function measure(log: Iterable<string>) {
  const file = join(folder, 'job.log');
  await pipeline(log, createWriteStream(file));
  const { stdout, stderr, durationMs } = await execa(process.execPath, ['--import', REPORT_USAGE, cli, 'logs', file]);
  if (!stdout.includes(NEEDLE)) throw new Error('The excerpt lacks the line that explains the failure.');
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  return {
    seconds: Number((durationMs / 1000).toFixed(1)),
    cpuSeconds: Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    peakMiB: Math.round(maxRSS / 1024),
  };
}

try {
  const small = await measure(jobLog(20 * MEGABYTE));
  const large = await measure(jobLog(200 * MEGABYTE));
  console.table({ '20 MB': small, '200 MB': large, 'one line of 100 MB': await measure(oneLine(100 * MEGABYTE)) });
  const ratio = (figure: 'seconds' | 'cpuSeconds') => (large[figure] / small[figure]).toFixed(1);
  console.log(`Ten times the log took ${ratio('seconds')} times as long, and ${ratio('cpuSeconds')} times the CPU.`);
} finally {
  await rm(folder, { recursive: true });
}
