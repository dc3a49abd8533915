import { expect, test } from 'vitest';
import { applyPatch, submit } from '../fixtures/calculator.ts';
import { buggyRepository, lacks } from '../fixtures/ecosystems.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startWorld } from './rig.ts';

const SLOW = { timeout: 600_000 };

/** Has a scripted model make the fixture's change, and gives the proven pull request's body. */
async function provenBody(name, settings) {
  const { files, change } = buggyRepository(name);
  const edits = Object.entries(change).map(([path, text]) =>
    path in files ? editFile(path, files[path], text) : addFile(path, text),
  );
  const script = [applyPatch(...edits), submit({ title: 'Mend the bug', summary: 'It gave a wrong answer.' })];
  const { repo, command, openIssue } = await startWorld({ files, settings, script });

  const run = await command(openIssue(), '/agent fix');

  const [pull] = repo.pulls;
  expect(run.outputs.verdict, pull?.body ?? run.log).toBe('proven');
  expect(pull.draft).toBe(false);
  // No lockfile, installed dependency or build output came along.
  expect(repo.git('diff', '--name-only', repo.head(), pull.head).trim().split('\n')).toEqual(
    Object.keys(change).sort(),
  );
  return pull.body;
}

test.for([
  ['npm', 'npm', 'node --test test/minute.test.js'],
  ['pip', 'python3', 'pytest tests/test_several.py'],
  ['go', 'go', 'TestRejects'],
  ['rust', 'cargo', 'cargo test --lib'],
  ['maven', 'mvn', 'names.TitleTest'],
])('a %s project with no settings goes from /agent fix to proven', SLOW, async ([name, program, test], { skip }) => {
  skip(lacks(program), `${program} is not installed`);
  const rows = (await provenBody(name)).split('\n').filter((line) => line.includes(test));
  expect(rows.join('\n')).toMatch(/without the change.*exit [1-9][\s\S]*with the change.*exit 0/);
});

test('in a pnpm workspace, the dependents of the fixed package are checked, and no others', SLOW, async () => {
  const body = await provenBody('pnpm-workspace');
  expect(body).toContain('cd packages/cache && pnpm test');
  expect(body).not.toContain('packages/unrelated');
});

test.skipIf(lacks('initdb'))('tests that need PostgreSQL get it from the services setting', SLOW, async () => {
  const settings = `
env: { PGHOST: 127.0.0.1, PGUSER: postgres }
services:
  postgres:
    start: initdb --no-sync --username postgres /tmp/database && postgres -F -D /tmp/database -k /tmp
    ready: pg_isready
`;
  expect(await provenBody('postgres-service', settings)).toMatch(/without the change.*several\.test\.js.*exit 1/);
});
