import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EMPTY_TREES } from '../../src/git/write.ts';
import { tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { mirrorOf } from '../workspace/support.ts';

async function treeMaker() {
  const mirror = await mirrorOf(tempRepository());
  const treeOf = (files, base = EMPTY_TREES.sha1) =>
    mirror.buildTree(
      base,
      Object.entries(files).map(([path, file]) => ({ path, ...(file?.mode ? file : { content: file }) })),
    );
  return { mirror, treeOf };
}

const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join('');

test('follows a name that moves, and an object that arrives late', async () => {
  const { mirror, treeOf } = await treeMaker();
  const [first, second] = [await treeOf({ a: '1' }), await treeOf({ b: '2' })];
  for (const [tree, path] of [
    [first, 'a'],
    [second, 'b'],
  ]) {
    await mirror.git.bytes(['update-ref', 'refs/moving', tree]);
    expect(await mirror.treeOf('refs/moving')).toBe(tree);
    expect([...(await mirror.entries('refs/moving')).keys()]).toEqual([path]);
    expect(await mirror.changes(EMPTY_TREES.sha1, 'refs/moving')).toMatchObject([{ path }]);
  }
  const other = await treeMaker();
  await expect(other.mirror.treeOf(first)).rejects.toThrow('rev-parse');
  await other.treeOf({ a: '1' });
  expect(await other.mirror.treeOf(first)).toBe(first);
});

test('describes renames, modes and line counts, and cuts a diff at a whole line', async () => {
  const { mirror, treeOf } = await treeMaker();
  const base = await treeOf({ old: lines(20), gone: 'gone\n', tool: { content: 'a\n', mode: '100755' } });
  const head = await treeOf({ old: null, gone: null, new: lines(21), tool: 'b\n', picture: '\0' }, base);
  expect(await mirror.changes(base, head)).toMatchObject([
    { status: 'deleted', path: 'gone' },
    { status: 'renamed', path: 'new', oldPath: 'old' },
    { status: 'added', path: 'picture' },
    { status: 'modified', path: 'tool', after: { mode: '100755' } },
  ]);
  expect((await mirror.lineCounts(base, head)).map(Object.values)).toEqual([
    ['gone', 0, 1, false],
    ['new', 1, 0, false],
    ['picture', 0, 0, true],
    ['tool', 1, 1, false],
  ]);
  expect((await mirror.diff(base, head, { paths: ['tool'] })).text).toMatch(/^diff --git a\/tool.*-a\n\+b\n$/s);
  expect(await mirror.diff(base, head, { maxBytes: 30 })).toEqual({
    text: 'diff --git a/gone b/gone\n',
    truncated: true,
  });
  await expect(treeOf({ '.git/config': 'x' })).rejects.toThrow(/\.git\/config/);
});

test('a patch for a file that is not UTF-8 applies byte for byte', async () => {
  const { mirror, treeOf } = await treeMaker();
  const [before, after] = ['caf\xe9\nold\n', 'caf\xe9\nn\xe9w\n'].map((text) => Buffer.from(text, 'latin1'));
  const { text } = await mirror.diff(await treeOf({ menu: before }), await treeOf({ menu: after }), { binary: true });
  const cwd = tempFolder();
  writeFiles(cwd, { menu: before });
  execaSync('git', ['apply'], { cwd, input: text });
  expect(readFileSync(join(cwd, 'menu'))).toEqual(after);
});

test('reads files as people save them, and follows links only inside the tree', async () => {
  const { mirror, treeOf } = await treeMaker();
  const link = (content) => ({ content, mode: '120000' });
  const tree = await treeOf({
    'docs/a.md': '\ufeffhi',
    'b.md': link('docs/a.md'),
    out: link('../x'),
    loop: link('loop'),
  });
  const files = await mirror.files(tree);
  expect(await Promise.all(['b.md', 'out', 'loop', 'docs'].map(files.read))).toEqual([
    'hi',
    undefined,
    undefined,
    undefined,
  ]);
  expect(await mirror.readBlob(`${tree}:docs/a.md`)).toEqual(Buffer.from('\ufeffhi'));
  expect(await mirror.readBlob(`${tree}:docs/a.md`, 2)).toBeUndefined();
});

test('merges trees and reports conflicts', async () => {
  const { mirror, treeOf } = await treeMaker();
  const base = await treeOf({ a: lines(9) });
  const ours = await treeOf({ a: `first\n${lines(9)}` });
  const theirs = await treeOf({ a: `${lines(9)}last\n` });
  expect(await mirror.mergeTrees({ base, ours, theirs })).toEqual({
    tree: await treeOf({ a: `first\n${lines(9)}last\n` }),
    conflicts: [],
  });
  expect((await mirror.mergeTrees({ base, ours, theirs: await treeOf({ a: 'other\n' }) })).conflicts).toEqual(['a']);
});

test('finds written paths that belong in Git LFS', async () => {
  const { mirror, treeOf } = await treeMaker();
  const base = await treeOf({
    'art/.gitattributes': '*.psd filter=lfs -text\n',
    'art/old.psd': 'p',
    'art/kept.psd': 'k',
  });
  const head = await treeOf({ 'art/old.psd': null, 'art/new.psd': 'n', 'top.psd': 't' }, base);
  expect(await mirror.lfsPaths(base, head)).toEqual(['art/new.psd']);
});

test('any file name survives a rename through every listing', async () => {
  const { mirror, treeOf } = await treeMaker();
  const name = fc.string({ unit: fc.constantFrom(...'ab \t\n"\\:*-é😀'), minLength: 1 });
  const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 2, maxLength: 2 }), async ([oldPath, path]) => {
    const [base, head] = await Promise.all([treeOf({ [oldPath]: 'text' }), treeOf({ [path]: 'text' })]);
    expect([...(await mirror.entries(head)).keys()]).toEqual([path]);
    expect(await mirror.changes(base, head)).toMatchObject([{ status: 'renamed', path, oldPath }]);
    expect(await mirror.lineCounts(base, head)).toMatchObject([{ path }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});
