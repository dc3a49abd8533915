import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundle } from '../../script/bundle.ts';
import { startGitHub } from '../../tests/fakes/github.ts';
import { MODEL_KEY, startModel } from '../../tests/fakes/model.ts';
import { PROJECT_ROOT } from '../../tests/support/dist.ts';
import { startPostgres } from '../../tests/support/postgres.ts';
import { startProcess } from '../../tests/support/server-process.ts';

const DIST = join(PROJECT_ROOT, 'build/bench-server');
const BARE_SERVER = `require('node:http').createServer((request, response) => request.resume().on('end', () => response.end()))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

export const buildBundle = () => bundle(DIST);
export const range = (length) => Array.from({ length }, (_, index) => index);
export const round = (value) => Math.round(value * 10) / 10;
export const percentile = (values, share) =>
  round(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]);
export const hasGap = (events) =>
  events.some(({ id }, index) => id !== index + 1) || events.at(-1)?.type !== 'agent.finished';

/** `VmRSS` is the present size, and `VmHWM` the peak. */
export const memoryMiB = ({ pid }, field = 'VmRSS') =>
  round(readFileSync(`/proc/${pid}/status`, 'utf8').match(new RegExp(`${field}:\\s+(\\d+)`))[1] / 1024);

/** User and system time, which Linux counts in hundredths of a second. */
export function cpuMs({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** Says whether the condition came true in time. */
export async function waitFor(condition, seconds) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(100)) {
    if (await condition()) return true;
  }
  return false;
}

/** Gives a measurement its fakes, its database and a way to start processes, and removes them afterwards. */
export async function withStage(database, measure) {
  await using stack = new AsyncDisposableStack();
  const root = mkdtempSync(join(tmpdir(), 'pullwright-bench-'));
  stack.defer(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const closing = (resource) => stack.adopt(resource, () => resource.close());
  const folder = () => mkdtempSync(join(root, 'f'));
  const github = closing(await startGitHub({ apiPrefix: '/api/v3' }));
  const app = github.createApp();
  const postgres = database === 'postgres' ? closing(await startPostgres()) : undefined;
  const model = closing(await startModel((request) => stage.reply(request)));

  const stage = {
    github,
    app,
    postgres,
    folder,
    /** The model's script, which a measurement sets. */
    reply: undefined,

    /** Each process has a data folder of its own, as on a machine of its own. */
    async start(command, env) {
      const usual = { DATABASE_URL: postgres?.url, OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: model.url };
      const folders = { PULLWRIGHT_DATA_DIR: folder(), TMPDIR: root };
      const server = await startProcess(DIST, command, {
        cwd: root,
        env: { ...app.env, ...usual, ...folders, ...env },
      });
      if (command === 'serve') app.webhookUrl = `${server.url}/api/github/webhooks`;
      return stack.adopt(server, server.kill);
    },

    /** A Node server that does nothing, to compare with. */
    async startBare() {
      const child = spawn(process.execPath, ['-e', BARE_SERVER]);
      stack.defer(() => void child.kill());
      const [port] = await once(child.stdout, 'data');
      return { pid: child.pid, url: `http://127.0.0.1:${Number(port)}` };
    },
  };
  return await measure(stage);
}
