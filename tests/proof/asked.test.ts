import { expect, test } from 'vitest';
import { askedRemovals } from '../../src/proof/guard/asked.ts';

const FINDINGS = [
  { rule: 'deleted-test', path: 'test/sum.test.js', test: 'adds v1 numbers' },
  { rule: 'deleted-test', path: 'test/sum.test.js', test: 'adds' },
  { rule: 'deleted-test', path: 'tests/test_old.py', test: 'test_keeps_order' },
  { rule: 'skipped-test', path: 'tests/test_old.py', test: 'test_later' },
];

test.each([
  ['remove `test_keeps_order`', ['test_keeps_order']],
  ['test_old.py::test_keeps_order is obsolete.', ['test_keeps_order']],
  ['Delete tests/test_old.py.', ['test_keeps_order']],
  ['drop test/sum.test.js', ['adds v1 numbers', 'adds']],
  ['remove "Adds v1\nnumbers" from sum.test.js', ['adds v1 numbers']],
  ['remove test_keeps_order, but keep adds', ['test_keeps_order']],
  ["don't remove test_keeps_order", []],
  ['remove the cache and make test_keeps_order pass', []],
  ['see test_old.py', []],
  ['remove test_keeps_order_twice and test_later', []],
  ['remove obsolete tests', []],
])('%j asks for the removal of %j', (text, names) => {
  expect(askedRemovals(FINDINGS, { actor: 'writer', text }).map((finding) => finding.test)).toEqual(names);
});
