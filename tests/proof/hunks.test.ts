import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyHunks, parseDiff, reverseHunk } from '../../src/proof/hunks.ts';
import { commitFiles, tempRepository } from '../support/folders.ts';

const line = fc.constantFrom(
  'a',
  'b',
  'c',
  '',
  ' ',
  '-- a/x',
  '++ b/x',
  '@@ -1 +1 @@',
  '\\ No',
  'diff --git a b',
  'é\r!',
);
const text = fc
  .tuple(fc.array(line, { maxLength: 25 }), fc.constantFrom('\n', '\r\n'), fc.boolean())
  .map(([lines, ending, final]) => lines.join(ending) + (final ? ending : ''));
const name = fc.string({ unit: fc.constantFrom(...'ab "\\\t\né日😀\u2028', ' b'), minLength: 1, maxLength: 6 });
const versions = fc.record({ name, before: fc.option(text), after: fc.option(text) });

const diff = (root, ...args) => execFileSync('git', [...args, 'HEAD~', 'HEAD'], { cwd: root, encoding: 'utf8' });

test.each([
  ['-U0', true],
  ['-U3', false],
])('agrees with git %s on any text and path (quoted paths: %s)', async (context, quotePath) => {
  const files = (await fc.sample(versions, { seed: 7, numRuns: 200 }))
    .filter(({ before, after }) => before !== after)
    .map((file, index) => ({ ...file, path: `${index} b/${file.name}` }));
  const root = tempRepository(
    Object.fromEntries(files.filter((f) => f.before !== null).map((f) => [f.path, f.before])),
  );
  commitFiles(root, Object.fromEntries(files.map((file) => [file.path, file.after])));

  const parsed = parseDiff(diff(root, '-c', `core.quotePath=${quotePath}`, 'diff', '--no-renames', context));

  expect(parsed).toHaveLength(files.length);
  for (const { path, before, after } of files) {
    const { oldPath, newPath, hunks } = parsed.find((file) => (file.newPath ?? file.oldPath) === path);
    expect([oldPath, newPath]).toEqual([before, after].map((side) => (side === null ? undefined : path)));
    expect(applyHunks(before ?? '', hunks)).toBe(after ?? '');
    expect(applyHunks(after ?? '', hunks.map(reverseHunk))).toBe(before ?? '');
    for (const hunk of hunks) {
      const others = hunks.filter((other) => other !== hunk);
      expect(applyHunks(after ?? '', [reverseHunk(hunk)])).toBe(applyHunks(before ?? '', others));
    }
  }
});

test('reads renames, binary files and empty files', () => {
  const body = 'one\ntwo\nthree\nfour\n';
  const root = tempRepository({ 'old "name".txt': body, 'logo.png': '\0a' });
  commitFiles(root, { 'old "name".txt': null, 'né w.txt': `${body}five\n`, 'logo.png': '\0b', empty: '' });

  expect(parseDiff(diff(root, 'diff', '-M', '-U0'))).toMatchObject([
    { oldPath: undefined, newPath: 'empty', binary: false, hunks: [] },
    { oldPath: 'logo.png', newPath: 'logo.png', binary: true, hunks: [] },
    { oldPath: 'old "name".txt', newPath: 'né w.txt', hunks: [{ newStart: 5, newLines: 1, oldLines: 0 }] },
  ]);
});

test('refuses a hunk from another text', () => {
  const [{ hunks }] = parseDiff('diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n');
  expect(() => applyHunks('c\n', hunks)).toThrow('does not match');
});
