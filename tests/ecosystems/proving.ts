import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProver } from '../../src/proof/prove.ts';
import { machineEnv } from '../fakes/runner.ts';
import { buggyRepository, lacks } from '../fixtures/ecosystems.ts';
import { commitFiles, tempRepository } from '../support/folders.ts';
import { testTestbed } from '../workspace/support.ts';

function machineWithout(program) {
  const folders = process.env.PATH.split(':').filter((folder) => !program || !existsSync(join(folder, program)));
  return { env: { ...machineEnv(), PATH: folders.join(':') }, hiddenPaths: [] };
}

/** One test for each fixture. It `needs` a program, is detected as `tool`, and may have to fetch one that is `hidden`. */
export function testEachToolchain(rows) {
  const title = 'a fix is proven under $name, offline and with no settings';
  test.for(rows)(title, { timeout: 600_000 }, async ({ name, needs = name, tool = name, hidden }, { skip }) => {
    skip(lacks(needs), `${needs} is not installed`);
    const { files, lock, change } = buggyRepository(name);
    const repository = tempRepository(files);
    if (lock) {
      execSync(lock, { cwd: repository });
      commitFiles(repository, {});
    }
    const { testbed, mirror } = await testTestbed(repository, { machine: machineWithout(hidden) });
    commitFiles(repository, change);
    const tree = await mirror.treeOf(await mirror.fetch('HEAD'));

    const proof = await createProver({ testbed, emit() {} }).prove(tree, new AbortController().signal);

    const results = (stage) => proof.steps.filter((step) => step.stage === stage).map(({ result }) => result);
    expect(testbed.project.ecosystems).toEqual([tool]);
    expect(proof, JSON.stringify(proof, null, 2)).toMatchObject({ verdict: 'proven', guard: [], notes: [] });
    expect(['before', 'after', 'check'].map(results)).toEqual([['failed', 'failed'], ['passed'], ['passed']]);
  });
}
