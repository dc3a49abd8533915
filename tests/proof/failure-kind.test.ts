import { expect, test } from 'vitest';
import { failsOnAssertion } from '../../src/proof/failure-kind.ts';

const failing = (message) => ({ file: 'crate/tests/sums.rs', name: 'adds', status: 'failed', message });

test.each([
  'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:',
  'Error: expect(received).toBe(expected)',
  'Expected 1 to be 3.',
  'assert 1 == 3',
  "Failed: DID NOT RAISE <class 'ValueError'>",
  'sums_test.go:7: got 1, want 3',
  "thread 'adds' panicked at tests/sums.rs:3:5:\nassertion `left == right` failed",
  'org.opentest4j.AssertionFailedError: expected: <3> but was: <1>',
  'org.junit.ComparisonFailure: expected:<a> but was:<b>',
])('%j is a failed assertion', (message) => {
  expect(failsOnAssertion(failing(message))).toBe(true);
  expect(failsOnAssertion({ ...failing(message), status: 'unloaded' })).toBe(false);
});

test.each([
  'TypeError: expected a string',
  'Error: ENOENT: no such file',
  'test timed out after 100ms',
  'shop.errors.OutOfStock: none left',
  'StopIteration',
  "file tests/test_a.py, line 1\nE       fixture 'db' not found",
  'panic: runtime error: index out of range [recovered]',
  "thread 'adds' panicked at src/lib.rs:2:5:\nattempt to subtract with overflow",
  "thread 'adds' panicked at tests/sums.rs:3:5:\ncalled `Option::unwrap()` on a `None` value",
  'java.lang.NullPointerException\n\tat calc.Sums.add(Sums.java:4)',
])('%j is not', (message) => {
  expect(failsOnAssertion(failing(message))).toBe(false);
});
