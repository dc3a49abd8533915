import { cpSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { writeDeclarations } from '../../script/declarations.ts';
import { pullwright, testModel } from '../e2e/rig.ts';
import { MODEL_KEY, say } from '../fakes/model.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';

const PROGRAM = `
import { executeRun, OWN_MACHINE, type RunEvent } from 'pullwright';
import { type Client, createClient } from 'pullwright/client';

export async function onlyTypeChecked(client: Client = createClient({ url: '', token: '' })) {
  // @ts-expect-error There is no such mode.
  const run = await client.createRun({ task: 'Look.', permissionMode: 'root' });
  // @ts-expect-error There is no such status.
  return run.status === 'done';
}

const events: RunEvent[] = [];
const [workdir = '', baseUrl, apiKey] = process.argv.slice(2);
const asked = { id: '1', threadId: '1', text: 'Greet.', actor: 'me', requestedAt: new Date().toISOString() };
const { summary } = await executeRun(
  { ...asked, task: 'prompt', origin: { kind: 'folder', workdir } },
  {
    machine: { env: process.env, hiddenPaths: [] },
    policy: OWN_MACHINE,
    model: { apiKey, baseUrl, keySource: '' },
    events: (event) => events.push(event),
    signal: new AbortController().signal,
  },
);
console.log(summary, events.at(-1)?.type);
`;

test('a TypeScript project with nothing else installed type-checks against the package, and runs it', async () => {
  const cwd = tempFolder({ 'package.json': '{ "type": "module" }', 'main.ts': PROGRAM });
  const dist = join(cwd, 'node_modules/pullwright/dist');
  cpSync(DIST, dist, { recursive: true });
  cpSync(join(PROJECT_ROOT, 'package.json'), join(dist, '../package.json'));
  symlinkSync(join(PROJECT_ROOT, 'node_modules/@types'), join(cwd, 'node_modules/@types'));
  await writeDeclarations(join(dist, 'types'));

  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
  cpSync(join(PROJECT_ROOT, 'tests/fixtures/v1.0.0/program.ts'), join(cwd, 'old-program.ts'));
  await execa(join(PROJECT_ROOT, 'node_modules/.bin/tsc'), [...flags, 'main.ts', 'old-program.ts'], { cwd });
  const model = await testModel([say('Hello.')]);
  const { stdout } = await execa(process.execPath, ['main.ts', tempFolder(), model.url, MODEL_KEY], { cwd });
  expect(stdout).toBe('Hello. agent.finished');

  const files = readdirSync(dist, { recursive: true }).map((name) => statSync(join(dist, name)));
  expect(files.reduce((bytes, file) => bytes + (file.isFile() ? file.size : 0), 0)).toBeLessThan(20_000_000);
});

test('pullwright run loads none of the server', async () => {
  const hook = `process.getBuiltinModule('module').registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) })`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` };
  const { stdout, stderr } = await pullwright(['run', 'Greet.'], {
    cwd: tempFolder(),
    model: await testModel([say('Hello.')]),
    env,
  });
  const textOf = (names) => names.map((name) => readFileSync(join(DIST, name), 'utf8')).join();
  const loaded = textOf(stderr.match(/(?<=^file:.*\/)[^/]+\.js$/gm));
  const all = textOf(readdirSync(DIST).filter((name) => name.endsWith('.js')));
  const marks = ['PULLWRIGHT_DATA_DIR', 'kysely_migration', 'key_strict_fifo', 'x-hub-signature-256'];
  expect([stdout, marks.filter((mark) => all.includes(mark) && !loaded.includes(mark))]).toEqual(['Hello.', marks]);
});
