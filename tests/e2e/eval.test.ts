import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { passesCheck } from '../../eval/judge.ts';
import { machineEnv } from '../fakes/runner.ts';
import { addFile, editFile, patchOf } from '../fixtures/patches.ts';
import { REAL_BUGS, unpackBug } from '../fixtures/real-bugs.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';
import { until } from './rig.ts';

const RELEASED_FIXES = ['ms@2.1.2', 'semver@7.7.1', 'yocto-queue@1.2.1', 'strip-json-comments@3.0.1'];

test("each hidden check accepts the package's own fix", async () => {
  const folders = await Promise.all(RELEASED_FIXES.map((spec) => unpackBug({ spec }, tempFolder())));
  const passed = await Promise.all(REAL_BUGS.map((bug, index) => passesCheck(bug, folders[index])));
  expect(passed).toEqual([true, true, true, true]);
});

test('a fix for the one reported input, given through the relay, is counted as a false proven', async () => {
  const relay = tempFolder();
  const file = (name) => join(relay, 'ms', name);
  const args = [join(PROJECT_ROOT, 'eval/run.ts'), '--dist', DIST, '--relay', relay, 'ms'];
  const evaluation = execa(process.execPath, args, { env: machineEnv(), extendEnv: false });
  await until(() => existsSync(file('1.request.txt')));
  expect(readFileSync(file('1.request.txt'), 'utf8')).toMatch(/===== system[\s\S]*===== tools[\s\S]*-37800000/);

  const opening = 'function parse(str) {';
  const special = editFile('index.js', opening, `${opening}\n  if (str === '-10.5h') return -37800000;`);
  const reply = [
    { call: 'apply_patch', args: patchOf(special, addFile('test/ms.test.js', REAL_BUGS[0].test)) },
    { call: 'submit', args: { outcome: 'changed', title: 'Parse it', summary: 'Done.' } },
  ];
  writeFileSync(file('1.reply.json'), JSON.stringify(reply));
  expect((await evaluation).stdout).toMatch(/ms@2\.1\.1 +│ false +│ 'proven' +│ true +│ 1 /);
});
