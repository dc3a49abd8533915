import { expect, test } from 'vitest';
import { BUGGY, FIXED, proving, REPOSITORY, SETTINGS, signal, TRUE_FIX } from './support.ts';

const source = (add, half, comment) => `${add}\n${comment}\n\nexports.half = ${half};\n`.replaceAll('\n', '\r\n');

test('names the one untested hunk, and passes over comments, docs, hidden and binary files', async () => {
  const { proverWith, treeOf } = await proving({ ...REPOSITORY, 'sum.js': source(BUGGY, '(n) => n / 2', '// Old.') });
  const edits = {
    'sum.js': source(FIXED, '(n) => n >> 1', '/* New. */'),
    'README.md': 'Hi',
    '.github/renovate.json': '{}\n',
    'logo.bin': Buffer.from([0, 1]),
  };
  const prover = proverWith();
  const proof = await prover.prove(await treeOf({ ...TRUE_FIX, ...edits }), signal);

  expect(await prover.withHunks(proof, signal)).toEqual({
    ...proof,
    verdict: 'proven',
    hunks: { tried: 2, skipped: 0, unnoticed: [{ path: 'sum.js', line: 5, endLine: 5 }] },
  });
});

test('reverts added and deleted files, lets checks notice, and counts what time did not reach', async () => {
  const { proverWith, treeOf } = await proving({ 'gone.js': 'a();\n' }, { checks: ['test -f wanted.js'] });
  const tree = await treeOf({ 'data.txt': 'e\n', 'gone.js': null, 'wanted.js': 'b();\n', 'spare.js': 'c();\nd();\n' });
  const proof = await proverWith().prove(tree, signal);

  expect((await proverWith().withHunks(proof, signal)).hunks.unnoticed).toEqual([
    { path: 'gone.js', line: 1, endLine: 1 },
    { path: 'spare.js', line: 1, endLine: 2 },
    { path: 'data.txt', line: 1, endLine: 1 },
  ]);
  const hurried = await proverWith({ hunkTimeLimitMs: 1 }).withHunks(proof, signal);
  expect(hurried.hunks).toEqual({ tried: 0, skipped: 4, unnoticed: [] });
});

test('has nothing to say when the tests fail anyway', async () => {
  const { proverWith, prove } = await proving(REPOSITORY, SETTINGS);
  const proof = await prove({ ...TRUE_FIX, 'sum.js': 'exports.add = () => 3;\n' });
  expect(await proverWith().withHunks(proof, signal)).not.toHaveProperty('hunks');
});
