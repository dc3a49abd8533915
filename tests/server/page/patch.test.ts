import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPatch } from '../../../src/server/page/browser/patch.ts';
import { git, tempRepository, writeFiles } from '../../support/folders.ts';

function diffOf(root, files) {
  writeFiles(root, files);
  git(root, 'add', '--all');
  return readPatch(`${git(root, 'diff', '--cached', '--binary', '--find-renames')}\n`);
}

test('names renames, modes, binary files and paths with spaces', () => {
  const root = tempRepository({ 'old name.txt': 'kept\n', 'run.sh': 'true\n', 'a b/c.txt': 'one\n' });
  chmodSync(join(root, 'run.sh'), 0o755);
  const files = diffOf(root, { 'old name.txt': null, 'b/new.txt': 'kept\n', 'a b/c.txt': 'two', 'x.bin': '\0\x01' });
  expect(Object.fromEntries(files.map(({ path, lines }) => [path, lines.map(({ text }) => text)]))).toEqual({
    'a b/c.txt': ['@@ -1,1 +1,1 @@', 'one', 'two', 'No newline at end of file'],
    'b/new.txt': ['Renamed from old name.txt'],
    'run.sh': ['Mode changed from 100644 to 100755'],
    'x.bin': ['Binary, or not UTF-8. The download has its change.'],
  });
});

test('every line has its number in its file, whatever the lines look like', async () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '-- a/x', '++ b/x', '@@ -1 +1 @@', 'diff --git a/x b/x'), {
    maxLength: 30,
  });
  const root = tempRepository();
  const property = fc.property(lines, lines, (before, after) => {
    const text = (content) => content.map((line) => `${line}\n`).join('');
    diffOf(root, { file: text(before) });
    git(root, 'commit', '--quiet', '--allow-empty', '--message', 'Before');
    const shown = diffOf(root, { file: text(after) }).flatMap((file) => file.lines);
    for (const { kind, number, text } of shown.filter(({ kind }) => kind !== 'note')) {
      expect((kind === 'removed' ? before : after)[number - 1]).toBe(text);
    }
    const count = (wanted) => shown.filter(({ kind }) => kind === wanted).length;
    expect(count('added') - count('removed')).toBe(after.length - before.length);
  });
  await fc.assert(property, { seed: 6, numRuns: 20 });
});
