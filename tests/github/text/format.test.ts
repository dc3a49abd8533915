import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitBody } from '../../../src/github/text/fit.ts';
import { codeBlock, details, inlineCode } from '../../../src/github/text/format.ts';
import { nodesOf, parse, SEEDED, trickyText } from './markdown.ts';

test('a code block holds any text exactly', async () => {
  const check = (text) => {
    expect(parse(codeBlock(`${text}.`, 'diff')).children).toMatchObject([
      { type: 'code', lang: 'diff', value: `${text}.` },
    ]);
  };
  await fc.assert(fc.property(trickyText, check), SEEDED);
});

test('inline code stays one span, in a table too', async () => {
  const check = (text) => {
    expect(parse(inlineCode(text)).children).toMatchObject([{ children: [{ type: 'inlineCode' }] }]);
    const [, cell] = nodesOf(`| a |\n| - |\n| ${inlineCode(text, { table: true })} |`, 'tableCell');
    expect(cell.children).toMatchObject([{ type: 'inlineCode' }]);
  };
  await fc.assert(fc.property(trickyText, check), SEEDED);
  expect(inlineCode('a | b')).toBe('`a | b`');
});

test("a folded section's summary is text", () => {
  expect(details('<b>\n@team', 'Body')).toBe(
    '<details>\n<summary>&lt;b&gt; <code>@team</code></summary>\n\nBody\n\n</details>',
  );
});

test('a cut closes the fence and the fold that it falls in', () => {
  const fitted = fitBody(`Verdict\n\n${details('Log', codeBlock('line\n'.repeat(1000), 'text'))}`, 500);
  expect(fitted.length).toBeGreaterThan(400);
  expect(fitted).toMatch(
    /^Verdict\n\n<details>[\s\S]*```text\nline[\s\S]*\n```\n\n<\/details>\n\n\*The rest was cut.*$/,
  );
});

test('wherever the cut falls, the result fits and code stays code', async () => {
  const check = (text, limit) => {
    const quoted = `${text} @team ${text}`;
    const fitted = fitBody(
      `Found ${inlineCode(quoted)}\n\n${details('Log', codeBlock(quoted))}\n\n- ${inlineCode(quoted)}`,
      limit,
    );
    expect(fitted.length).toBeLessThanOrEqual(limit);
    expect(fitted.isWellFormed()).toBe(true);
    expect(nodesOf(fitted, 'text').filter(({ value }) => value.includes('@team'))).toEqual([]);
  };
  await fc.assert(fc.property(trickyText, fc.integer({ min: 0, max: 600 }), check), SEEDED);
});
