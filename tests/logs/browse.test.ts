import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageLog, searchLog } from '../../src/logs/browse.ts';
import { lines } from './samples.ts';

const LOG = ['one', '\x1b[31mError: a(b\x1b[0m', 'three', 'four', 'five', '2 * 3 | 6', '##[error]last'].join('\n');

test('a page is cleaned and numbered', async () => {
  expect(await pageLog(LOG, { from: 2, count: 2 })).toEqual({ text: '2: Error: a(b\n3: three', totalLines: 7 });
  expect(await pageLog(LOG, { from: 8, count: 2 })).toEqual({ text: '', totalLines: 7 });
});

test('a page that does not fit says where to go on', async () => {
  expect(await pageLog(LOG, { from: 3, count: 5, maxCharacters: 18 })).toMatchObject({
    text: '3: three\n4: four',
    nextLine: 5,
  });
});

test('matches come with their context', async () => {
  const text = '1- one\n2: Error: a(b\n3- three\n--\n6- 2 * 3 | 6\n7: [error]last';
  expect(await searchLog(LOG, { query: 'ERROR', context: 1 })).toEqual({ text, matches: 2, totalLines: 7 });
});

test.each([
  ['a(b', 1],
  ['f*r|three', 2],
  ['f.*r', 1],
  ['2 \\* 3 \\| 6', 1],
  ['(a+)+$', 0],
  ['', 0],
])('the query %j has %i matches', async (query, matches) => {
  expect(await searchLog(LOG, { query })).toMatchObject({ matches });
});

test('a match deep in a long line is shown', async () => {
  const { text } = await searchLog(`${'x'.repeat(1500)}needle${'y'.repeat(1500)}`, { query: 'needle' });
  expect(text).toContain('needle');
  expect(text.length).toBeLessThan(600);
});

test('following nextLine gives every match once', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.boolean(), { size: 'medium' }),
      fc.nat(3),
      fc.nat(80),
      async (hits, context, maxCharacters) => {
        const log = lines(hits.length, (n) => (hits[n] ? 'hit' : 'miss')).join('\n');
        const found = [];
        for (let from = 1; from; ) {
          const { text, nextLine } = await searchLog(log, { query: 'hit', context, from, maxCharacters });
          found.push(...(text.match(/^\d+(?=:)/gm) ?? []).map(Number));
          from = nextLine;
        }
        expect(found).toEqual(hits.flatMap((hit, n) => (hit ? [n + 1] : [])));
      },
    ),
    { seed: 1 },
  );
});
