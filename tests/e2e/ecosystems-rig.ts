import { expect, test } from 'vitest';
import { applyPatch, submit } from '../fixtures/calculator.ts';
import { buggyRepository, lacks } from '../fixtures/ecosystems.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startWorld } from './rig.ts';

export const SLOW = { timeout: 600_000 };

/** Has a scripted model make the fixture's change, and gives the proven pull request's body. */
export async function provenBody(name, settings) {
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

/** One test for each `[fixture, program that it needs, part of the command that runs only the new test]`. */
export function testEachEcosystem(rows) {
  const title = '%s: with no settings, a project goes from /agent fix to proven';
  test.for(rows)(title, SLOW, async ([name, program, command], { skip }) => {
    skip(lacks(program), `${program} is not installed`);
    const receipt = (await provenBody(name)).split('\n').filter((line) => line.includes(command));
    expect(receipt.join('\n')).toMatch(/without the change.*exit [1-9][\s\S]*with the change.*exit 0/);
  });
}
