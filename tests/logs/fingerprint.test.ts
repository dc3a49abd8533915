import { expect, test } from 'vitest';
import { distil } from '../../src/logs/distil.ts';
import { fingerprint } from '../../src/logs/fingerprint.ts';
import { chatter, failedJob } from './samples.ts';

const of = async (output) => fingerprint(await distil(failedJob(output.split('\n')), { tokens: 100_000 }));
const many = Array.from({ length: 30 }, (_, n) => `--- FAIL: TestCase${n} (0.01s)`);

test.each([
  ['timings', '--- FAIL: TestTax (0.03s)\nFAIL\tshop/cart\t1.2s', '--- FAIL: TestTax (12.40s)\nFAIL\tshop/cart\t61.9s'],
  ['order', many.join('\n'), many.toReversed().join('\n')],
  ['other output', 'not ok 3 - adds tax', `${chatter(50).join('\n')}\nError: mock 7\nnot ok 4 - adds tax`],
  ['systems', '/home/runner/work/a/a/src/x.c:4:1: error: no tax', 'D:\\a\\a\\a\\src\\x.c:9:1: error: no tax'],
  ['temporary paths', "Error: ENOENT, open '/tmp/t-Ab3x/out'", "Error: ENOENT, open '/var/folders/q1/T/t-9zKq/out'"],
  [
    'Windows temporary paths',
    'Error: /tmp/t-Ab3x is busy',
    'Error: C:\\Users\\RUNNER~1\\AppData\\Local\\Temp\\t-9zKq is busy',
  ],
  ['runtimes', 'ERROR: no wheel for Python 3.11.9 on linux', 'ERROR: no wheel for Python 3.13.1 on darwin'],
  ['addresses', 'Error: <Cart at 0x7f12aa> on :41234', 'Error: <Cart at 0x10b3c0> on :5999'],
  [
    'workers and totals',
    '[gw1] [ 9%] FAILED t.py::tax\n1 failed, 80 passed',
    '[gw0] [ 12%] FAILED t.py::tax\n1 failed, 78 passed',
  ],
])('one failure keeps its fingerprint across %s', async (_, first, second) => {
  expect(await of(first)).toBe(await of(second));
});

test.each([
  ['tests', 'FAILED t.py::test_1', 'FAILED t.py::test_2'],
  ['parameters', 'FAILED t.py::test_tax[1]', 'FAILED t.py::test_tax[2]'],
  ['Mocha titles', '  1) Cart\n       adds tax:\n     Error: no', '  1) Cart\n       rounds:\n     Error: no'],
  ['files', 'src/a.ts(1,1): error TS2322: wrong', 'src/b.ts(1,1): error TS2322: wrong'],
  ['statuses', 'gh: request failed (HTTP 403)', 'gh: request failed (HTTP 500)'],
  [
    'causes behind one last word',
    'Sort AUTHORS\nmake: *** [check] Error 1',
    'Add a licence\nmake: *** [check] Error 1',
  ],
  ['numbers of failures', many.join('\n'), many.slice(0, -1).join('\n')],
])('different %s get different fingerprints', async (_, first, second) => {
  expect(await of(first)).not.toBe(await of(second));
});
