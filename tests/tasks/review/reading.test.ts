import { expect, test } from 'vitest';
import { reviewedTree } from '../../../src/tasks/review/history.ts';
import { chooseReading } from '../../../src/tasks/review/reading.ts';
import { commitFiles, git, tempRepository } from '../../support/folders.ts';
import { mirrorOf, numberedLines } from './support.ts';

const roleOf = (path) => (path.endsWith('.md') ? 'docs' : 'source');

test('sources come first, the base says what is generated, and a hint overrules both', async () => {
  const root = tempRepository({ '.gitattributes': 'api/* linguist-generated\nvendor/* -linguist-generated\n' });
  const base = git(root, 'rev-parse', 'HEAD');
  const head = commitFiles(root, {
    'a.md': 'x\n',
    'api/client.js': 'x\n',
    'logo.png': Buffer.from([0, 1]),
    'long.js': numberedLines(2001),
    'src/.gitattributes': '* linguist-generated\n',
    'src/hidden.js': 'x\n',
    'vendor/patched.js': 'x\n',
    'wide.js': 'x'.repeat(70_000),
    'yarn.lock': 'x\n',
  });
  const mirror = await mirrorOf(root, base, head);
  const read = async (hint) => {
    const { text, skipped } = await chooseReading({ mirror, from: base, base, head, roleOf, hint });
    return { shown: text.match(/(?<=^### )\S+/gm), skipped };
  };

  expect(await read('')).toEqual({
    shown: ['src/.gitattributes', 'src/hidden.js', 'vendor/patched.js', 'a.md'],
    skipped: { binary: ['logo.png'], generated: ['api/client.js', 'yarn.lock'], tooLarge: ['long.js', 'wide.js'] },
  });
  expect((await read('look at `./api/` and a.md.')).shown.slice(0, 2)).toEqual(['a.md', 'api/client.js']);
});

test('after a rebase, what is new is neither the base nor what was reviewed', async () => {
  const root = tempRepository({ 'a.txt': numberedLines(30), 'both.txt': 'old\n' });
  const oldBase = git(root, 'rev-parse', 'HEAD');
  const oldHead = commitFiles(root, { 'a.txt': numberedLines(30, { 2: 'reviewed' }), 'both.txt': 'ours\n' });
  git(root, 'checkout', '--quiet', '-b', 'rebased', oldBase);
  const base = commitFiles(root, {
    'a.txt': numberedLines(30, { 15: 'base' }),
    'both.txt': 'theirs\n',
    'b.txt': 'b\n',
  });
  const head = commitFiles(root, {
    'a.txt': numberedLines(30, { 2: 'reviewed', 15: 'base', 28: 'new' }),
    'both.txt': 'resolved\n',
  });
  const mirror = await mirrorOf(root, base, head);

  const tree = await reviewedTree(mirror, { base: oldBase, head: oldHead }, { base });
  const { text } = await mirror.diff(tree, head);
  expect(text.match(/^[+-]\w.*/gm)).toEqual(['-line 28', '+new', '-theirs', '+resolved']);
  expect(await reviewedTree(mirror, { base: oldBase, head: 'f'.repeat(40) }, { base })).toBeUndefined();
});
