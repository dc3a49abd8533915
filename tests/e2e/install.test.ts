import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { lastToolOutput, MODEL_KEY, say } from '../fakes/model.ts';
import { machineEnv } from '../fakes/runner.ts';
import { shell } from '../fixtures/calculator.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { commitFiles, tempFolder, tempRepository } from '../support/folders.ts';
import { testModel } from './rig.ts';

function release() {
  const root = tempRepository();
  for (const file of ['package.json', 'package-lock.json', 'action.yml'])
    cpSync(join(PROJECT_ROOT, file), join(root, file));
  cpSync(DIST, join(root, 'dist'), { recursive: true });
  commitFiles(root, {});
  return root;
}

const npm = (cwd, ...args) => execa('npm', ['--silent', '--offline', ...args], { cwd });

test.each([
  ['npm pack', async (root) => join(root, (await npm(root, 'pack')).stdout)],
  ['a git URL', async (root) => `git+file://${root}`],
])('installed from %s, with no dependencies, pullwright run works', async (_, sourceOf) => {
  const cwd = tempFolder({ 'package.json': '{}' });
  await npm(cwd, 'install', '--allow-git=all', await sourceOf(release()));
  // Long output needs the tokenizer, whose WebAssembly is a file of its own.
  const model = await testModel([shell('seq 100000'), say('Counted.')]);
  const env = { ...machineEnv(), XDG_STATE_HOME: tempFolder(), OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: model.url };
  const { stdout } = await execa(join(cwd, 'node_modules/.bin/pullwright'), ['run', 'Count.'], {
    cwd,
    env,
    extendEnv: false,
  });
  expect(stdout).toBe('Counted.');
  expect(lastToolOutput(model.requests[1])).toMatch(/^1\n2\n[\s\S]*\n100000$/m);
});
