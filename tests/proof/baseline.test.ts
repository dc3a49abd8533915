import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BaseRun } from '../../src/proof/baseline.ts';

const suite = { command: 'test', result: 'passed', durationMs: 8000 };
const lint = { command: 'lint', result: 'passed', durationMs: 2000 };
const report = { tests: [{ file: 'test/add.js', name: 'adds', status: 'passed' }], complete: true };

test.each([
  ['a suite that ran', [{ ...suite, report }, lint], 170_000],
  ['half of the checks', [{ ...suite, report }], 'pending'],
  ['checks that name no test', [suite, lint], undefined],
  [
    'a suite in another folder',
    [{ ...suite, report: { ...report, tests: [{ ...report.tests[0], file: 'a.js' }] } }, lint],
    undefined,
  ],
  ['a suite that hung', [{ ...suite, report, result: 'timed-out' }, lint], 'pending'],
])("the limit on a change's own tests after %s at the base", async (_, runs, limit) => {
  const base = new BaseRun(['test', 'lint']);
  for (const run of runs) base.batch('tree').onRun(run);
  expect(await Promise.race([base.limitOfTests(['test/new.js']), setImmediate('pending')])).toBe(limit);
});
