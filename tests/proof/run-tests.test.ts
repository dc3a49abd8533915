import { expect, test } from 'vitest';
import { runTests } from '../../src/proof/run-tests.ts';
import { tempRepository } from '../support/folders.ts';
import { shell, testCheckout } from '../workspace/support.ts';
import { NEW_TEST, REPOSITORY, SETTINGS, signal, testFile } from './support.ts';

async function runner(settings) {
  const repository = tempRepository({ ...REPOSITORY, "it's new.test.js": testFile(NEW_TEST) });
  const { workspace } = await testCheckout(repository, { settings });
  const { sandbox } = workspace;
  return { sandbox, run: async (files) => runTests({ sandbox, project: await workspace.project(), files, signal }) };
}

test('runs the named files, or else the checks', async () => {
  const { run } = await runner(SETTINGS);
  expect(await run(["./it's new.test.js"])).toMatchObject([
    { result: 'failed', report: { failedTests: ['negatives'] } },
  ]);
  expect(await run([])).toMatchObject([{ command: SETTINGS.checks[0], result: 'passed', exitCode: 0 }]);
  await expect(run(['missing.test.js'])).rejects.toMatchObject({ code: 'ENOENT' });
});

test('finds a failure in the middle of long output, and keeps the whole', async () => {
  const noise = 'yes "compiling a module with a long name, please wait a little" | head -n 12000';
  const { run, sandbox } = await runner({ checks: `${noise}; echo "not ok 7 - buried"; ${noise}; exit 1` });
  const [{ excerpt, report, outputPath }] = await run([]);
  expect(report.failedTests).toEqual(['buried']);
  expect(excerpt).toContain('not ok 7 - buried');
  expect(excerpt.length).toBeLessThan(5000);
  expect(await shell(sandbox, `wc -l < ${outputPath}`)).toBe('24001');
});
