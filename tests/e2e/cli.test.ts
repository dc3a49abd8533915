import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { runEventSchema } from '../../src/contract/events.ts';
import { shellJoin } from '../../src/sandbox/shell.ts';
import { extendsPrevious, hostMessages, imagesIn, lastToolOutput, MODEL_KEY, promptText, say } from '../fakes/model.ts';
import { machineEnv } from '../fakes/runner.ts';
import { CALCULATOR, FIXED_LINE, goodFix, shell } from '../fixtures/calculator.ts';
import { PIXEL } from '../fixtures/images.ts';
import { DIST } from '../support/dist.ts';
import { commitFiles, tempFolder, tempRepository } from '../support/folders.ts';
import { brokenBubblewrap, pullwright, startWorld, testModel, until } from './rig.ts';

test('run changes the folder, shows its progress, and proves the change on submit', async () => {
  const cwd = tempRepository(CALCULATOR);
  const { exitCode, stdout, stderr } = await pullwright(['run', 'fix', 'add'], {
    cwd,
    model: await testModel(goodFix()),
  });
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: '`add` used the wrong sign.' });
  expect(stderr).toMatch(
    /Applying a patch[\s\S]*With the change: passed[\s\S]*Without the change: failed[\s\S]*changed · proven/,
  );
  expect(readFileSync(join(cwd, 'calc.js'), 'utf8')).toContain(FIXED_LINE);
});

test('--json prints one numbered event a line, edits by commands included', async () => {
  const model = await testModel([shell('echo x >> calc.js'), say('Done.')]);
  const { stdout } = await pullwright(['run', '-', '--json', '--workdir', tempRepository(CALCULATOR)], {
    model,
    input: 'Append.',
  });
  const events = stdout.split('\n').map((line) => runEventSchema.parse(JSON.parse(line)));
  expect(events.map(({ id }) => id)).toEqual(events.map((_, index) => index + 1));
  expect([events[0].type, events.at(-1).type]).toEqual(['agent.started', 'agent.finished']);
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'file.changed', data: { path: 'calc.js', change: 'modified' } }),
  );
});

test('--resume extends the last request, and appends what changed in between', async () => {
  const cwd = tempRepository({ 'shot.png': PIXEL, 'notes.txt': '\uFEFFSee line 3.' });
  const model = await testModel([shell('touch made'), say('One.'), shell('touch made'), say('Two.')]);
  const options = { cwd, model, env: { XDG_STATE_HOME: tempFolder() } };
  await pullwright(
    ['run', 'Look.', '--permission-mode', 'read-only', '--image', 'shot.png', '--file', 'notes.txt'],
    options,
  );
  expect(existsSync(join(cwd, 'made'))).toBe(false);
  expect(imagesIn(model.requests[0])).toHaveLength(1);
  expect(promptText(model.requests[0])).toContain('See line 3.');

  const commit = commitFiles(cwd, { 'AGENTS.md': 'New guidance.' });
  const resumed = await pullwright(['run', '--resume', 'Now do it.'], options);
  expect(resumed).toMatchObject({ stdout: 'Two.', stderr: expect.stringContaining('No proof ran') });
  expect(existsSync(join(cwd, 'made'))).toBe(true);
  expect(extendsPrevious(model.requests)).toBe(true);
  const appended = hostMessages(model.requests[2]).slice(hostMessages(model.requests[1]).length).join('\n');
  expect(appended).toMatch(new RegExp(`may write[^]*New guidance[^]*${commit}[^]*Now do it`));
});

test('a sandbox that cannot start stops a run in place before the first model call', async () => {
  const model = await testModel();
  const run = await pullwright(['run', 'Go.'], { cwd: tempRepository(CALCULATOR), model, ...brokenBubblewrap() });
  expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/could not start.*namespace/) });
  expect(model.requests).toEqual([]);
});

test('full-access reaches outside the folder, and still holds no key', async () => {
  const outside = join(tempFolder(), 'made');
  const model = await testModel([shell(`touch ${outside}; env`), say('Done.')]);
  await pullwright(['run', 'Go.', '--permission-mode', 'full-access'], { cwd: tempFolder(), model });
  expect(existsSync(outside)).toBe(true);
  expect(lastToolOutput(model.requests[1])).toContain('PATH=');
  expect(lastToolOutput(model.requests[1])).not.toContain(MODEL_KEY);
});

test('at a terminal, the person is asked, and a grant covers one command', async () => {
  const cwd = tempFolder();
  const needs = { write: true, reason: 'To save it.' };
  const model = await testModel([shell('touch granted', { needs }), shell('touch sneaked'), say('Done.')]);
  const command = [
    process.execPath,
    join(DIST, 'cli.js'),
    'run',
    'Go.',
    '--permission-mode',
    'read-only',
    '--approval-policy',
    'on-request',
  ];
  const env = { ...machineEnv(), XDG_STATE_HOME: tempFolder(), OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: model.url };
  const terminal = execa('script', ['-qefc', shellJoin(command), '/dev/null'], { cwd, env, extendEnv: false });
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
  });
  await until(() => screen.includes('Allow it?'));
  terminal.stdin.write('y\n');
  await terminal;
  expect(screen).toMatch(/touch granted[\s\S]*write to the workspace[\s\S]*To save it/);
  expect([existsSync(join(cwd, 'granted')), existsSync(join(cwd, 'sneaked'))]).toEqual([true, false]);
});

test.each([
  [['run'], /Say what to do/],
  [['run', 'Go.', '--workdir', '/no/such/folder'], /does not exist/],
  [['run', 'Go.', '--resume'], /no thread to resume/],
  [['run', 'Go.', '--image', 'missing.png'], /Cannot read --image missing.png: there is no such file\./],
  [['run', '--resume', 'ee101099-3a3e', 'Go.'], /no thread ee101099-3a3e\./],
  [['run', 'Go.', '--permission-mode', 'write'], /read-only, workspace-write, full-access/],
  [['fix', 'acme/widgets#1'], /It should look like/],
  [['fix', 'https://elsewhere.example/acme/widgets/issues/1'], /set GITHUB_SERVER_URL/],
])('%j gets one clear line', async (args, message) => {
  const { exitCode, stderr } = await pullwright(args, { cwd: tempFolder(), model: await testModel() });
  expect(exitCode).toBeGreaterThan(0);
  expect(stderr.split('\n').at(-1)).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('an older Node gets one clear line', async () => {
  const asNode20 = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.1.0'})";
  const { exitCode, stderr } = await execa(process.execPath, ['--import', asNode20, join(DIST, 'cli.js')], {
    reject: false,
  });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^Pullwright needs Node.js 24 or newer[^\n]*$/);
});

test('fix URL publishes nothing in a dry run, and a pull request otherwise', async () => {
  const world = await startWorld({ script: [...goodFix(), ...goodFix()] });
  const url = `${world.repo.url}/issues/${world.openIssue().number}#issuecomment-1`;
  const dry = await world.cli(['fix', url, '--dry-run']);
  expect(dry.stdout).toMatch(/Dry run[\s\S]*Proven[\s\S]*\+exports\.add/);
  expect(readFileSync(/git apply (\S+)$/.exec(dry.stderr)[1], 'utf8')).toContain(`\n+${FIXED_LINE}\n`);
  expect(world.github.requests.filter(({ method, path }) => method !== 'GET' && !path.endsWith('upload-pack'))).toEqual(
    [],
  );

  expect((await world.cli(['fix', url])).stdout).toContain('Opened [pull request #2]');
  expect(world.repo.pulls).toHaveLength(1);
});
