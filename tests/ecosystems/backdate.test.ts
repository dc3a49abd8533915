import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { backdate as backdateNpm } from '../../src/ecosystems/javascript/managers.ts';
import { backdate } from '../../src/ecosystems/python/backdate.ts';
import { DATE_VARIABLE } from '../../src/ecosystems/recipe.ts';
import { tempFolder, tempRepository } from '../support/folders.ts';

const shellIn =
  (cwd) =>
  (command, date = '') =>
    execSync(command, {
      cwd,
      shell: 'bash',
      stdio: 'pipe',
      encoding: 'utf8',
      env: { ...process.env, [DATE_VARIABLE]: date },
    });

test("Python's packages go back only to releases that work with this Python", { timeout: 120_000 }, () => {
  const run = shellIn(tempFolder({}));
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

test("npm's packages go back unless a lockfile or a workflow chose them", { timeout: 120_000 }, () => {
  const run = shellIn(tempRepository({ 'package.json': JSON.stringify({ dependencies: { ms: '^2' } }) }));
  const [version, date] = [`node -p "require('ms/package.json').version"`, '2020-01-01T00:00:00Z'];
  run('npm install --no-audit && git add package-lock.json');
  expect(run(backdateNpm, date)).toBe('');
  run('git reset --quiet && npm install --no-audit --no-save is-number');
  expect(run(backdateNpm, date)).toBe('');
  expect(run(version)).not.toBe('2.1.2\n');

  run('npm prune --no-audit');
  expect(run(backdateNpm, date)).toContain('changed 1 package');
  expect(run(version)).toBe('2.1.2\n');
});
