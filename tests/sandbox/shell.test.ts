import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellJoin } from '../../src/sandbox/shell.ts';

test('a real shell reads any words back unchanged', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'a=é\'"`$\\ \n*?~#!;&|<>(){}[]-') });
  const property = fc.property(fc.array(word, { minLength: 10 }), (words) => {
    const printed = execFileSync('bash', ['-c', `printf '%s\\0' ${shellJoin(words)}`], { encoding: 'utf8' });
    expect(printed.split('\0').slice(0, -1)).toEqual(words);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('plain words stay readable', () => {
  expect(shellJoin(['npx', 'vitest', 'tests/a.test.ts', 'a b'])).toBe("npx vitest tests/a.test.ts 'a b'");
});
