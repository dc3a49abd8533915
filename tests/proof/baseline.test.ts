import { expect, test } from 'vitest';
import { BaseRun } from '../../src/proof/baseline.ts';

const suite = { command: 'test', result: 'passed', durationMs: 8000 };
const lint = { command: 'lint', result: 'passed', durationMs: 2000 };
const report = { tests: [{ name: 'adds', status: 'passed' }], complete: true };

test.each([
  ['a suite that ran', [{ ...suite, report }, lint], 170_000],
  ['half of the checks', [{ ...suite, report }], 'no limit'],
  ['checks that name no test', [suite, lint], 'no limit'],
  ['a suite that hung', [{ ...suite, report, result: 'timed-out' }, lint], 'no limit'],
])("the limit on a change's own tests after %s at the base", async (_, runs, limit) => {
  const base = new BaseRun(['test', 'lint']);
  for (const run of runs) base.batch('tree').onRun(run);
  expect(await Promise.race([base.limitOfTests(), 'no limit'])).toBe(limit);
});
