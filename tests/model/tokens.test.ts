import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { encoder } from '../../src/model/o200k.ts';
import { capTokens, loadTokenizer } from '../../src/model/tokens.ts';

const { count } = await loadTokenizer();
const lines = (total) => Array.from({ length: total }, (_, n) => `  line ${n}: const é = f("${n * 7919}");`).join('\n');

test('counting in slices agrees with tiktoken on the whole', () => {
  const text = lines(2000);
  expect(count(text)).toBe(encoder.encode_ordinary(text).length);
});

test('special tokens are plain text', () => {
  expect(count('<|endoftext|>')).toBe(7);
});

test('a long unbroken run is counted', () => {
  expect(count('a'.repeat(400_000))).toBe(50_000);
});

test('text that fits in tokens is whole, to the last token', async () => {
  const text = lines(500);
  expect(await capTokens(text, count(text))).toEqual({ text, cut: false });
  expect((await capTokens(text, count(text) - 1)).cut).toBe(true);
});

test('a cut keeps head and tail, says what is missing and uses the budget', async () => {
  const whole = lines(100_000);
  const { text } = await capTokens(whole, 1000);
  const [head, missing, tail] = text.split(/\n\[\.\.\. (\d+) characters cut \.\.\.\]\n/);
  expect(whole.startsWith(head) && whole.endsWith(tail)).toBe(true);
  expect(head.length + Number(missing) + tail.length).toBe(whole.length);
  expect(Math.min(count(head), count(tail))).toBeGreaterThan(470);
});

test('any text fits any budget and stays well formed', async () => {
  const texts = fc.tuple(fc.string({ unit: 'grapheme', maxLength: 30 }), fc.nat(80)).map(([s, n]) => s.repeat(n));
  const property = fc.asyncProperty(texts, fc.nat(200), async (whole, budget) => {
    const { text, cut } = await capTokens(whole, budget);
    expect(count(text)).toBeLessThanOrEqual(budget);
    expect(text.isWellFormed()).toBe(true);
    expect(cut).toBe(count(whole) > budget);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
