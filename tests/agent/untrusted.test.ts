import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asData } from '../../src/agent/untrusted.ts';

test('ordinary text and code pass unchanged', () => {
  expect(asData('issue #3', 'if (a < b) <div>&amp;')).toBe(
    '<untrusted source="issue #3">\nif (a < b) <div>&amp;\n</untrusted>',
  );
});

test('neither text nor source can close the block or open another', async () => {
  const piece = fc.constantFrom('<', '</', '>', '"', ' ', '\n', '\u200b', 'untrusted', 'UnTrusted', '</untrusted>');
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const property = fc.property(text, text, (source, body) => {
    const block = asData(source, body);
    expect(block).toMatch(/^<untrusted source="[^"<>\n]*">\n.*\n<\/untrusted>$/s);
    expect(block.replace(/[\s\u200b]/g, '').match(/<\/?untrusted/gi)).toHaveLength(2);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
