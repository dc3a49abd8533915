import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createProver } from '../../src/proof/prove.ts';
import { machineEnv } from '../fakes/runner.ts';
import { buggyRepository, lacks } from '../fixtures/ecosystems.ts';
import { commitFiles, tempRepository } from '../support/folders.ts';
import { testTestbed } from '../workspace/support.ts';

// Each language's most common tool goes the whole way, from a comment, in tests/e2e/ecosystems.test.ts.
test.for([
  ['yarn', 'npm', 'yarn'],
  ['yarn-berry', 'npm', 'yarn'],
  ['uv', 'uv', 'uv'],
  ['poetry', 'python3', 'poetry'],
  ['gradle', 'gradle', 'gradle'],
  ['make', 'make', 'make'],
])(
  'a fix is proven under %s, offline and with no settings',
  { timeout: 600_000 },
  async ([name, program, tool], { skip }) => {
    skip(lacks(program), `${program} is not installed`);
    const { files, lock, change } = buggyRepository(name);
    const repository = tempRepository(files);
    if (lock) {
      execSync(lock, { cwd: repository });
      commitFiles(repository, {});
    }
    const { testbed, mirror } = await testTestbed(repository, { machine: { env: machineEnv(), hiddenPaths: [] } });
    commitFiles(repository, change);
    const tree = await mirror.treeOf(await mirror.fetch('HEAD'));

    const proof = await createProver({ testbed, emit() {} }).prove(tree, new AbortController().signal);

    const results = (stage) => proof.steps.filter((step) => step.stage === stage).map(({ result }) => result);
    expect(testbed.project.ecosystems).toEqual([tool]);
    expect(proof, JSON.stringify(proof, null, 2)).toMatchObject({ verdict: 'proven', guard: [], notes: [] });
    expect([results('before'), results('after')]).toEqual([['failed', 'failed'], ['passed']]);
    expect(results('check')).not.toContain('failed');
  },
);
