import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { visit } from 'unist-util-visit';

export const SEEDED = { seed: 7, numRuns: 250 };

const PIECES = [
  ...[
    ' ',
    '\n',
    '\n\n',
    '\r\n',
    '    ',
    '\t',
    'a',
    'word ',
    '\\',
    '`',
    '``',
    '```',
    '~~~',
    '*',
    '**',
    '_',
    '~~',
    '> ',
    '- ',
    '1. ',
    '# ',
  ],
  ...[
    '[',
    ']',
    '(',
    ')',
    '!',
    '|',
    '\n|-|\n',
    '<',
    '>',
    '<!--',
    '-->',
    '<b>',
    '<details>',
    '&#64;',
    '&lt;',
    '\u200b',
    '😀',
    ':',
  ],
  ...[
    '@',
    '@team',
    'closes ',
    'Fixes',
    '#3',
    '/agent fix',
    '##[error]',
    '::error::',
    'https://example.com/a',
    '[^1]',
    '[^1]: ',
  ],
  ...[
    '![alt](https://example.com/a.png)',
    '![alt][r]',
    '[r]: https://example.com\n',
    '<img src="https://example.com/a.png">',
  ],
];

/** Text made of the pieces that Markdown, GitHub and runners give a meaning. */
export const trickyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' })
  .map((pieces) => pieces.join(''));

export const parse = (markdown) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

export function nodesOf(markdown, ...types) {
  const nodes = [];
  visit(parse(markdown), types, (node) => void nodes.push(node));
  return nodes;
}
