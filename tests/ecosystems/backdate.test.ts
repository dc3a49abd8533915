import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { backdate } from '../../src/ecosystems/python/backdate.ts';
import { DATE_VARIABLE } from '../../src/ecosystems/recipe.ts';
import { tempFolder } from '../support/folders.ts';

test("Python's packages go back only to releases that work with this Python", { timeout: 120_000 }, () => {
  const cwd = tempFolder({});
  const run = (command, date = '') =>
    execSync(command, {
      cwd,
      shell: 'bash',
      stdio: 'pipe',
      encoding: 'utf8',
      env: { ...process.env, [DATE_VARIABLE]: date },
    });
  const installed = () => run('uv pip freeze --quiet --python .venv');
  run('uv venv --quiet && uv pip install --quiet --python .venv pytest six markupsafe');
  const today = installed();

  expect(run(backdate)).toBe('');
  // That day's pytest cannot start under a newer Python.
  expect(run(backdate, '2021-03-01T00:00:00Z')).toBe('');
  expect(installed()).toBe(today);

  // That day's MarkupSafe has no wheel for it.
  run('uv pip uninstall --quiet --python .venv pytest');
  expect(run(backdate, '2021-03-01T00:00:00Z')).toContain('six==1.15.0');
  expect(installed()).toContain(/^markupsafe.*/m.exec(today)[0]);
});
