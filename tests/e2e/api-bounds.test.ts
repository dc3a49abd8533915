// What keeps one run from the server's files, from other runs, and inside the operator's limits.
import { mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { promptText, say } from '../fakes/model.ts';
import { CALCULATOR, shell } from '../fixtures/calculator.ts';
import { git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { startWorld, testModel, until } from './rig.ts';
import { startServer } from './server-rig.ts';

const never = () => new Promise(() => {});
const runOn = async ({ client }, fields) => client.waitForRun((await client.createRun(fields)).id);

test('a .git that leads out of the roots or into the data folder is refused, however it leads there', async () => {
  const outside = join(tempRepository({ 'private.txt': 'private' }), '.git');
  const root = tempFolder({ 'file/.git': `gitdir: ${outside}`, 'data-file/.git': 'gitdir: ../data/cache/mirror.git' });
  git(root, 'clone', '--bare', outside, 'data/cache/mirror.git');
  mkdirSync(join(root, 'link'));
  symlinkSync(outside, join(root, 'link/.git'));
  git(root, 'clone', '--shared', outside, 'borrowed');
  for (const name of ['common', 'inner-link', 'whole']) git(root, 'clone', outside, name);
  writeFiles(root, { 'common/.git/commondir': outside });
  symlinkSync(join(outside, 'objects'), join(root, 'inner-link/.git/objects/00'));
  symlinkSync(outside, join(root, 'whole/.git/hooks/shared'));
  git(join(root, 'whole'), 'worktree', 'add', '../worktree');
  git(root, 'clone', '--shared', 'whole', 'sibling');
  const { request } = await startServer({ dataDir: join(root, 'data'), env: { PULLWRIGHT_WORKDIR_ROOTS: root } });

  const refused = ['file', 'data-file', 'link', 'borrowed', 'common', 'inner-link'].map((name) => [name, 403]);
  const expected = [...refused, ...['whole', 'worktree', 'sibling'].map((name) => [name, 202])];
  const answers = expected.map(async ([name]) => {
    const { status } = await request('/agent/runs', {
      body: { workdir: join(root, name), task: 'Look.', branch: 'b' },
    });
    return [name, status];
  });
  expect(await Promise.all(answers)).toEqual(expected);
});

test("the server's own folder gives no run its secrets, and no run its variables", async () => {
  const workdir = tempRepository(CALCULATOR);
  writeFiles(workdir, { '.env': 'SAVED=canary' });
  symlinkSync('.env', join(workdir, 'AGENTS.md'));
  const model = await testModel([say('Read.')]);
  const server = await startServer({ model, cwd: workdir, env: { PULLWRIGHT_WORKDIR_ROOTS: workdir } });

  await runOn(server, { workdir, task: 'Look.' });
  expect(promptText(model.requests[0])).not.toContain('canary');
  const writing = server.client.createRun({ workdir, task: 'Write.', permissionMode: 'workspace-write' });
  await expect(writing).rejects.toMatchObject({ status: 403, message: expect.stringContaining('.env') });
  const modes = ['', '-wal'].map((suffix) => statSync(join(server.dataDir, `pullwright.db${suffix}`)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600]);
});

test('runs that write in one folder go one at a time, and a reader does not wait for them', async () => {
  const workdir = tempFolder({ 'inner/file': '' });
  const model = await testModel([never]);
  const server = await startServer({ model, env: { PULLWRIGHT_WORKDIR_ROOTS: workdir } });
  const { client } = server;
  const permissionMode = 'workspace-write';
  const first = await client.createRun({ workdir, task: 'First.', permissionMode });
  await until(() => model.requests.length === 1);
  model.push(say('Second.'), say('Third.'));
  const second = await client.createRun({ workdir: join(workdir, 'inner'), task: 'Write.', permissionMode });

  expect(await runOn(server, { workdir, task: 'Read.' })).toMatchObject({ status: 'succeeded' });
  expect(await client.getRun(second.id)).toMatchObject({ status: 'queued' });
  await client.cancelRun(first.id);
  expect(await client.waitForRun(second.id)).toMatchObject({ summary: 'Third.', restarts: 0 });
});

test("a thread on a repository keeps to its dollars, and the registry's credentials reach only its setup", async () => {
  const settings = `setup: ['echo "$REGISTRY_TOKEN" | wc -c >lengths; wc -c <~/.netrc >>lengths']\n`;
  const { github, repo, model } = await startWorld({ settings, script: [shell('cat lengths ~/.netrc; env')] });
  const env = {
    ...github.env,
    GITHUB_TOKEN: github.token,
    PULLWRIGHT_USD_PER_THREAD: '0.000001',
    PULLWRIGHT_REGISTRY_ENV: 'REGISTRY_TOKEN=canary-0123',
    PULLWRIGHT_REGISTRY_FILES: '.netrc: password canary-4567',
  };
  const server = await startServer({ model, env });
  const { id, threadId } = await runOn(server, { repository: repo.fullName, task: 'Look.' });
  const events = await Array.fromAsync(server.client.events(id));
  const { output } = events.find(({ type }) => type === 'tool.completed').data;
  expect(output).toMatch(/^12\n20\n.*No such file/m);
  expect(output).not.toMatch(/REGISTRY|canary|redacted/);

  const next = await runOn(server, { threadId, task: 'Go on.' });
  expect(next).toMatchObject({ usage: { turns: 0 }, error: expect.stringContaining('for the whole thread') });
  expect(server.logs.map(({ msg }) => msg)).toContainEqual(expect.stringContaining('PULLWRIGHT_MODELS'));
});
