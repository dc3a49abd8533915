import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanLine, disarm } from '../../src/logs/clean.ts';
import { readLines } from '../../src/logs/lines.ts';
import { inChunks } from './samples.ts';

const read = async (source) => (await Array.fromAsync(readLines(source))).flat().map(({ text }) => text);

test('lines are the same wherever the chunks are cut', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', '\r', 'é', '日', '😀') });
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1 }), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
      expect(await read(inChunks(`${lines.join('\n')}\n`, size))).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test.each([7, 2048, 3000, 1_000_000])('a huge line keeps its two ends, in chunks of %i', async (size) => {
  const long = Array.from({ length: 20_000 }, (_, n) => n).join();
  expect(await read(inChunks(`${long}\nnext`, size))).toEqual([
    `${long.slice(0, 2048)} … ${long.slice(-2048)}`,
    'next',
  ]);
});

test.each([
  ['\uFEFF2026-03-01T09:15:02.1234567Z   indented\r', '  indented'],
  ['test (22)\tRun tests\t2026-03-01T09:15:02.1234567Z ^[[31mred^[[0m', 'red'],
  ['10%\r50%\r\x1b[Kdone\r\r', 'done'],
  ['travis_fold:start:install\r\x1b[0Ktravis_time:start:1a\r\x1b[0K$ npm ci', '$ npm ci'],
  ['section_end:1700000000:step_script\r\x1b[0K', ''],
  ['\x1b]8;;https://example.com\x07link\x1b]8;;\x07\x1b(B', 'link'],
  ['a\x07\x9b\u202eb', 'ab'],
])('%j is cleaned to %j', (raw, text) => expect(cleanLine(raw)).toBe(text));

test('no control character or workflow command survives', async () => {
  const unit = fc.constantFrom(
    '#',
    '##',
    '[',
    'group]',
    '##[group]',
    '::',
    'error',
    ' ',
    '\x1b',
    '\0',
    '\r',
    '\x85',
    'm',
  );
  await fc.assert(
    fc.property(fc.string({ unit }), (raw) => {
      expect(disarm(cleanLine(raw))).not.toMatch(/\p{Cc}|##\[|^\s*::.*::/u);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
