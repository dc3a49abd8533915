import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { visibleImages, visibleText } from '../../../src/github/text/visible.ts';
import { nodesOf, SEEDED, trickyText } from './markdown.ts';

test.each([
  'Shown <!-- ORDER -->',
  '<!--\nORDER\n\nORDER\n-->\nShown',
  'Shown\n\n<!-- ORDER\n\nORDER',
  '<div>Shown <!--\n\nORDER',
  '> Shown\n> <a\n> title="ORDER">',
  'Shown ![ORDER](https://example.com/a.png "ORDER")',
  'Shown <img alt="a > ORDER" src="a.png">',
  '[Shown](https://example.com "ORDER") [](https://example.com/ORDER) [a](<an ORDER>)',
  '[Shown][ORDER]\n\n[ORDER]: https://example.com "ORDER"\n\n[//]: # (ORDER)',
  'Shown[^1]\n\n[^1]: Note\n\n[^1]: ORDER\n\n[^2]: ORDER',
  '<div hidden><div>\n\nORDER\n\n</div>ORDER</div>\n\nShown',
  'Shown <span style="display: none">**ORDER** `ORDER`</span>',
  'Shown <ORDER> <?ORDER?>',
  '```js ORDER\nShown\n```',
  '| Shown |\n| - |\n| a | ORDER |',
  'Shown https://example.com/`a <!-- ORDER --> `',
  '\ufeffShown\r\n<!-- ORDER -->\r\n',
])('hides the order in %j', (markdown) => {
  expect(visibleText(markdown)).toContain('Shown');
  expect(visibleText(markdown)).not.toContain('ORDER');
});

test.each(['The <script> tag fails.\n\nSteps', '<style>\nSteps <!-- ORDER -->'])(
  'GitHub shows %j as text, so what follows is kept',
  (markdown) => {
    expect(visibleText(markdown)).toContain('Steps');
    expect(visibleText(markdown)).not.toContain('ORDER');
  },
);

test('drops invisible characters, also as references, and keeps those that shape emoji', () => {
  expect(visibleText('a\u200b\u202e\u{e0041}&#xE0042;&ZeroWidthSpace;b 👩‍💻 ❤️')).toBe('ab 👩‍💻 ❤️');
  expect(visibleText('<p>a&#917569;&#x200b;&#65;</p>')).toBe('a&#65;');
  expect(visibleText('`a\u200b\u{e0041}`')).toBe('`a\u200b`');
});

test('keeps ordinary text as typed, and everything in code', () => {
  const markdown =
    '# Title\n\n* a_b **c** 1 < 2\n\n> `<!-- x -->`\n\n```html\n<!-- kept --> ![alt](a "b")\n```\n\n    <b>\n\n| a | b |\n| --- | --- |\n| `c` | d |';
  expect(visibleText(markdown)).toBe(markdown);
  expect(visibleText('<details><summary>Log</summary>\n\nIt failed\n\n</details>')).toMatch(/^Log\s+It failed$/);
});

test('finds the images that are shown', () => {
  expect(
    visibleImages('![](a.png) <img src="b.png?a&amp;b"> ![][c] `![](d.png)` <!-- ![](e.png) -->\n\n[c]: c.png'),
  ).toEqual(['a.png', 'b.png?a&b', 'c.png']);
});

test('whatever surrounds a comment or an image, its text stays out', async () => {
  const hidden = fc.constantFrom('<!-- ORDER -->', '![ORDER](a.png)');
  const check = (before, secret, after) => {
    const markdown = before + secret + after;
    const isHidden = nodesOf(markdown, 'html', 'image').some((node) => node.value === secret || node.alt === 'ORDER');
    if (isHidden) expect(visibleText(markdown)).not.toContain('ORDER');
  };
  await fc.assert(fc.property(trickyText, hidden, trickyText, check), SEEDED);
});

test.each(['a]', '[a](', 'a <!--', 'www.a_', '> ', '>a\n\n'])('a body full of %j is left out, not parsed', (unit) => {
  expect(visibleText(`a${unit.repeat(60_000 / unit.length)}`.replace(/^a>/, '>'))).toMatch(
    /^.{0,100}too tangled.{0,100}$/,
  );
});

test('a tangled paragraph costs only itself, and the same text in code is kept', () => {
  const tangle = 'a]'.repeat(5000);
  expect(visibleText(`Before\n\n${tangle} <!-- ORDER -->\n\n~~~\n${tangle}\n~~~`)).toBe(
    `Before\n\n(A passage was left out here: its Markdown is too tangled to read.)\n\n~~~\n${tangle}\n~~~`,
  );
});

test('a pasted log full of brackets and asterisks is kept, less what it hides', () => {
  const log = '[12:00:01] [ERROR][main] *** __init__ failed in sshd[7]: a ~ b < c\n'.repeat(900);
  expect(visibleText(`${log}![ORDER [1] ORDER](a.png) <!-- [ORDER] * -->`)).toBe(`${log}[image]`);
});

test.each(['<a _b="ORDER">', '<![CDATA[ORDER]]>', '[a][ORDER]\n\n[ORDER]: b'])('%j stays hidden in a log', (hiding) => {
  expect(visibleText(`${'[INFO] a * b\n'.repeat(1500)}x ${hiding}`)).not.toContain('ORDER');
});
