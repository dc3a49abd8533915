import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { looksMarked, withMarker } from '../../../src/github/markers.ts';
import { safeLine } from '../../../src/github/text/line.ts';
import { safeMarkdown } from '../../../src/github/text/safe.ts';
import { nodesOf, parse, SEEDED, trickyText } from './markdown.ts';

const MENTION = /(?<![a-z\d])@[a-z\d]/i;
const CLOSING = /\b(?:closes|fixes)[\s:]*#\d/i;
const RUNNER_COMMAND = /##\[|^\s*::error::/m;

describe('safeMarkdown', () => {
  test.each([
    ['Ask @acme/team or &#64;them', 'Ask `@acme/team` or `@them`'],
    [
      'This closes #3 and **Fixes:** acme/other#4, see #5',
      'This closes issue #3 and **Fixes:** issue acme/other#4, see #5',
    ],
    ['resolves https://github.com/a/b/issues/4', 'resolves issue <https://github.com/a/b/issues/4>'],
    ['clo\u200bses GH-3', 'closes issue GH-3'],
    ['![chart](https://example.com/a.png "title")', '[chart](https://example.com/a.png)'],
    ['</details><img src=x> Array<T>', '\\</details>\\<img src=x> Array\\<T>'],
    ['Run\n/Agent fix', 'Run\n`/Agent` fix'],
    ['```js\nopen', '```js\nopen\n```'],
    ['```suggestion\nx\n```', '```\nx\n```'],
    [
      '```\n##[error]x\n  ::add-mask::y\n::std::move(z)\n```',
      '```\n## [error]x\n  : :add-mask::y\n::std::move(z)\n```',
    ],
  ])('%j', (text, expected) => {
    expect(safeMarkdown(text)).toBe(expected);
  });

  test('leaves ordinary Markdown as it is', () => {
    const text =
      '## Cause\n\nThe `@param` of **parse_line** is [wrong](https://example.com).\n\n- one\n- two\n\n```ts\n// closes #3 <b>\n```';
    expect(safeMarkdown(text)).toBe(text);
  });

  test('keeps no marker', () => {
    expect(looksMarked(safeMarkdown(withMarker({ key: 'status', body: '' })))).toBe(false);
  });

  test('whatever the text, nothing in the result is live and what follows stands alone', async () => {
    const check = (text) => {
      const safe = safeMarkdown(text);
      expect(nodesOf(safe, 'html', 'image', 'imageReference')).toEqual([]);
      // Nothing inside a link is a mention or a reference.
      for (const parent of nodesOf(safe, 'paragraph', 'heading', 'tableCell', 'emphasis', 'strong', 'delete')) {
        const prose = parent.children.map((node) => (node.type === 'text' ? node.value : '·')).join('');
        expect(prose).not.toMatch(MENTION);
        expect(prose).not.toMatch(CLOSING);
        expect(prose).not.toMatch(/^\s*\/agent\b/im);
      }
      expect(safe).not.toMatch(RUNNER_COMMAND);
      expect(parse(`${safe}\n\n# Receipt`).children.at(-1)).toMatchObject({
        type: 'heading',
        children: [{ value: 'Receipt' }],
      });
    };
    await fc.assert(fc.property(trickyText, check), SEEDED);
  });
});

describe('safeLine', () => {
  test('keeps a title readable', () => {
    expect(safeLine(' Fix #3 in parse()\r\nfor a@b.example [skip ci]')).toBe(
      'Fix issue #3 in parse() for a@b.example (skip ci)',
    );
    expect(safeLine('😀'.repeat(10), 6)).toBe('😀😀…');
  });

  test('whatever the text, gives one short line with nothing live', async () => {
    const check = (text) => {
      const line = safeLine(text, 60);
      expect(line.length).toBeLessThanOrEqual(60);
      for (const live of [/[\r\n]/, MENTION, CLOSING, RUNNER_COMMAND, /^\/agent/]) expect(line).not.toMatch(live);
    };
    await fc.assert(fc.property(trickyText, check), SEEDED);
  });
});
