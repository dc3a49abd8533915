import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SetupFailure } from '../../src/workspace/setup.ts';
import { serve } from '../git/support.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { changeOf, machine, shell, testCheckout, testTestbed } from './support.ts';

const setupRuns = (events) => events.filter(({ text }) => text?.startsWith('Setting up')).length;

test.each(['workspace-write', 'full-access'])('in %s mode, only the tree reaches a step', async (permissionMode) => {
  const repository = tempRepository({ '.gitignore': 'deps/\n*.local\n', a: 'old\n', 'gone/b': 'b' });
  const setup = ['mkdir deps; echo clean | tee deps/lib > ~/cache; pwd > deps/path'];
  const { workspace } = await testCheckout(repository, { permissionMode, settings: { setup } });
  await shell(
    workspace.sandbox,
    'test $(cat deps/path) = $PWD; echo new > a; rm -r gone; ln -s a gone; echo edited | tee deps/lib x.local > ~/cache',
  );
  const [tree, testbed] = [await workspace.captureTree(), await workspace.testbed()];
  const look =
    'test $(cat deps/path) = $PWD; echo $(ls; cat a deps/lib ~/cache; git status --porcelain); echo step | tee deps/lib > ~/cache';
  expect(
    await Promise.all([tree, testbed.base].map((each) => testbed.withTree(each, (sandbox) => shell(sandbox, look)))),
  ).toEqual(['a deps gone new clean clean', 'a deps gone old clean clean']);
  expect(await shell(workspace.sandbox, 'cat deps/lib')).toBe('edited');
});

test('sets up once for each set of manifests, older ones too, and builds nothing from one tree into another', async () => {
  const repository = tempRepository({ manifest: 'v0\n', source: 'oldest\n' });
  const oldest = git(repository, 'rev-parse', 'HEAD');
  commitFiles(repository, { manifest: 'v1\n', source: 'base\n' });
  const setup = ['cat manifest s* > built; if grep -q needs manifest; then cat e*; fi'];
  const { testbed, mirror, commit, events } = await testTestbed(repository, { settings: { setup } });
  const run = async (files, base = commit) =>
    testbed.withTree(
      await mirror.buildTree(
        base,
        Object.entries(files).map(([path, content]) => ({ path, content })),
      ),
      (sandbox) => shell(sandbox, 'echo $(cat built source)'),
    );
  expect(await run({ manifest: 'v2\n', source: 'fixed\n' })).toBe('v2 base fixed');
  expect(await run({ manifest: 'v2\n' })).toBe('v2 base base');
  expect(setupRuns(events)).toBe(2);
  expect(await run({}, await mirror.fetch(oldest))).toBe('v0 base oldest');

  await expect(run({ manifest: 'needs\n' })).rejects.toThrow(SetupFailure);
  expect(await run({ manifest: 'needs\n', extra: '' })).toBe('needs base base');
  expect(setupRuns(events)).toBe(5);
});

test('a read-only run writes only to a copy, or with approval', async () => {
  const { workspace } = await testCheckout(tempRepository({ a: 'a' }), { permissionMode: 'read-only' });
  await expect(shell(workspace.sandbox, 'touch b')).rejects.toThrow(/Read-only/);
  await workspace.withWritable('scratch', (sandbox) => shell(sandbox, 'touch dropped'));
  await workspace.withWritable('read-write', (sandbox) => shell(sandbox, 'touch approved'));
  expect(await changeOf(workspace)).toEqual(['added approved']);
  await expect(workspace.install(['x'], '.', new AbortController().signal)).rejects.toThrow(/read-only/);
});

test("installs from the machine's registry, which the model itself cannot reach, and again for the proof", async () => {
  const source = tempFolder({
    'package/package.json': '{"name":"answer","version":"1.0.0"}',
    'package/index.js': 'module.exports = 42',
  });
  execFileSync('tar', ['-czf', 'answer.tgz', 'package'], { cwd: source });
  const registry = await serve(({ url }, response) => {
    const version = { name: 'answer', version: '1.0.0', dist: { tarball: `${registry}/answer.tgz` } };
    if (url === '/answer.tgz') response.end(readFileSync(join(source, 'answer.tgz')));
    else if (url === '/answer')
      response.end(JSON.stringify({ 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }));
    else response.writeHead(404).end();
  });
  const { workspace } = await testCheckout(tempRepository({ 'package.json': '{"name":"app"}' }), {
    machine: { ...machine, env: { ...machine.env, npm_config_registry: registry } },
    settings: { setup: 'npm install --no-audit' },
  });
  const installed = await workspace.install(['answer'], '', new AbortController().signal);
  expect(installed.code, installed.output.head).toBe(0);
  const useIt = (sandbox) =>
    shell(
      sandbox,
      `node -e "fetch('${registry}/answer').then(({ ok }) => ok, () => false).then((ok) => console.log(require('answer'), ok))"`,
    );
  expect(await useIt(workspace.sandbox)).toBe('42 false');
  expect(await changeOf(workspace)).toEqual(['modified package.json']);
  expect(await (await workspace.testbed()).withTree(await workspace.captureTree(), useIt)).toBe('42 false');
});
