import { generateChanges, replacementsFor } from '../../tests/fixtures/changes.ts';
import type * as Library from './library.ts';

const FILES = 10;
const many = (file: (index: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: FILES }, (_, index) => file(index)));

/** Ten more test files, each of which keeps a core busy for a second. Sleeping would flatter runs that overlap. */
const SLOW_TESTS: Record<string, Record<string, string>> = {
  javascript: many((index) => [
    `test/slow${index}.test.js`,
    "require('node:test')('works', () => { const start = process.cpuUsage(); while (process.cpuUsage(start).user < 1e6) Array(1e4).fill(0); });",
  ]),
  python: many((index) => [
    `tests/test_slow${index}.py`,
    'import time\n\ndef test_works():\n    end = time.process_time() + 1\n    while time.process_time() < end:\n        pass\n',
  ]),
};

export async function measure({ testbedOf, createProver, signal }: typeof Library) {
  const timed = async (work: () => Promise<unknown>) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const rows = [];
  for (const [language, slow] of Object.entries(SLOW_TESTS)) {
    const { base, honest } = generateChanges(language, { red: false });
    await using testbed = await testbedOf({ ...base, ...slow });
    const ready = createProver({ testbed, emit() {} });
    const checksMs = (await ready.prepare()).reduce((sum, { durationMs }) => sum + durationMs, 0);
    for (const { name, files } of honest.filter((change) =>
      /only|renamed test|parametrised|snapshot|new function/.test(change.name),
    )) {
      const tree = await testbed.mirror.buildTree(testbed.base, replacementsFor(base, files));
      const ratio = async (prover: typeof ready) => {
        const ms = await timed(async () => {
          const { verdict, reason } = await prover.prove(tree, signal);
          if (verdict !== 'proven') throw new Error(`${name}: ${reason}`);
        });
        return Number((ms / checksMs).toFixed(2));
      };
      rows.push({
        language,
        name,
        checksSeconds: Math.round(checksMs / 100) / 10,
        submit: await ratio(ready),
        cold: await ratio(createProver({ testbed, emit() {} })),
      });
    }
  }
  console.table(rows);
  const median = (values: number[]) => values.sort((one, other) => one - other)[values.length >> 1];
  console.log(
    `Median: ${median(rows.map(({ submit }) => submit))} from submit, ${median(rows.map(({ cold }) => cold))} cold.`,
  );
}
