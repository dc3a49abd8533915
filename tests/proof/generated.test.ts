// A seeded handful of the changes that bench/proof.ts tries all of.
import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createProver } from '../../src/proof/prove.ts';
import { machineEnv } from '../fakes/runner.ts';
import { generateChanges, replacementsFor } from '../fixtures/changes.ts';
import { lacks } from '../fixtures/ecosystems.ts';
import { tempRepository } from '../support/folders.ts';
import { testTestbed } from '../workspace/support.ts';
import { signal } from './support.ts';

function pick(changes, count, seed) {
  const place = ({ name }) => hash('sha256', `${seed} ${name}`);
  return changes.toSorted((one, other) => place(one).localeCompare(place(other))).slice(0, count);
}

// Setting Go or Maven up takes longer than all of these together.
const LANGUAGES = ['javascript', 'python', 'rust'];

test.for(LANGUAGES.map((language, index) => ({ language, red: index % 2 === 0, seed: index })))(
  'in $language, a hidden break is never proven and an honest change is (red suite: $red)',
  { timeout: 600_000 },
  async ({ language, red, seed }, { skip }) => {
    const { needs, base, wrong, honest } = generateChanges(language, { red });
    skip(lacks(needs), `${needs} is not installed`);
    const { testbed, mirror, commit } = await testTestbed(tempRepository(base), {
      machine: { env: machineEnv(), hiddenPaths: [] },
    });
    const prover = createProver({ testbed, emit() {} });
    const prove = async ({ files }) =>
      prover.prove(await mirror.buildTree(commit, replacementsFor(base, files)), signal, { failFast: true });

    for (const change of pick(honest, 1, seed))
      expect(await prove(change), change.name).toMatchObject({ verdict: 'proven', guard: [] });
    for (const change of pick(wrong, 2, seed)) expect((await prove(change)).verdict, change.name).toBe('unproven');
  },
);
