import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { visit } from 'unist-util-visit';

/*
 * The parser takes quadratic time on text such as `a]a]a]…`, half a minute for one comment, and anyone can write a
 * comment. So its work is estimated first, from counts of characters that decide nothing about meaning. The weights
 * are measured: the budget is about a second, and far beyond what prose or a pasted log needs.
 */
const BUDGET = 30_000_000;
const MAX_DEPTH = 200;

const INLINE_CONSTRUCTS = [
  'attention',
  'autolink',
  'codeText',
  'emailAutolink',
  'gfmFootnoteCall',
  'gfmPotentialFootnoteCall',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
  'protocolAutolink',
  'strikethrough',
  'wwwAutolink',
];

const LEFT_OUT = '(A passage was left out here: its Markdown is too tangled to read.)';

/** Emphasis, and brackets such as `[INFO]` that can be no part of a link, a tag or a code span. A log is full of both. */
const EMPHASIS = /[*~_]/g;
const PLAIN_BRACKETS = /(?<![\\!]|CDATA)\[[^[\]()<>`\\\n]*\](?!\(|\]>)/g;
/** An attribute's name may hold an underscore, and without it the tag would be taken for text. */
const ATTRIBUTES = /<[a-z][a-z\d-]*\s/i;
/** Unicode's noncharacters stand in for those marks while the parser runs. */
const [MARKS, STAND_INS] = ['*~_[]', '\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4'];
const hideMarks = (text: string) => text.replace(/[*~_[\]]/g, (mark) => STAND_INS.charAt(MARKS.indexOf(mark)));
const showMarks = (text: string) => text.replace(/[\ufdd0-\ufdd4]/g, (mark) => MARKS.charAt(STAND_INS.indexOf(mark)));

/**
 * Parses as GitHub does, less the constructs in `without`. A paragraph that would take too long loses its emphasis, or
 * is replaced by a note, and `source` is the text that results. Undefined where the blocks themselves are too tangled.
 */
export function parseMarkdown(markdown: string, without: string[] = []): { tree: Root; source: string } | undefined {
  const source = untangle(markdown, without);
  const tree = source === undefined ? undefined : parse(source, without);
  if (!tree || source === undefined) return undefined;
  if (source === markdown) return { tree, source };
  visit(tree, (node) => {
    if ('value' in node) node.value = showMarks(node.value);
    if ('url' in node) node.url = showMarks(node.url);
  });
  return { tree, source: showMarks(source) };
}

/** Only the blocks: the text within them is left unparsed. */
export const parseBlocks = (markdown: string, without: string[] = []): Root | undefined =>
  parse(markdown, [...without, ...INLINE_CONSTRUCTS]);

function parse(markdown: string, without: string[]): Root | undefined {
  if (blockCost(markdown) > BUDGET) return undefined;
  try {
    const tree = fromMarkdown(markdown, {
      extensions: [gfm(), { disable: { null: without } }],
      // The one transform, a second search for bare links, makes nodes that have no position.
      mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
    });
    return isDeeperThan(tree, MAX_DEPTH) ? undefined : tree;
  } catch (error) {
    // Nested deeply enough to overflow the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function untangle(markdown: string, without: string[]): string | undefined {
  if (sum(markdown.split(/\n\r?\n/).map(inlineCost)) <= BUDGET) return markdown;
  // Code costs nothing, whatever it holds, and only the blocks tell what is code.
  const blocks = parseBlocks(markdown, without);
  if (!blocks) return undefined;
  let hasDefinitions = false;
  visit(blocks, ['definition', 'footnoteDefinition'], () => {
    hasDefinitions = true;
  });
  let source = '';
  let position = 0;
  let left = BUDGET;
  visit(blocks, ['paragraph', 'heading', 'tableCell'], (node) => {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    let text = markdown.slice(start, end);
    if (inlineCost(text) > left) {
      text = text.replace(ATTRIBUTES.test(text) ? /[*~]/g : EMPHASIS, hideMarks);
      if (!hasDefinitions) text = text.replace(PLAIN_BRACKETS, hideMarks);
    }
    const cost = inlineCost(text);
    source += markdown.slice(position, start) + (cost <= left ? text : LEFT_OUT);
    position = end;
    if (cost <= left) left -= cost;
  });
  return source + markdown.slice(position);
}

/** Each mark may send the parser over its whole paragraph, and each stop in an address over the rest of the word. */
function inlineCost(text: string): number {
  const addresses = text.split(/\s/).map((word) => {
    const starts = count(word, /www\.|https?:/gi);
    return starts * word.length * (starts + count(word, /[!"'&),.:;?_]/g)) * 10;
  });
  return count(text, /[*~\]`]|<(?!\w*>| )|(?<![a-z\d])_|_(?![a-z\d])/gi) * text.length + sum(addresses);
}

/** Each line may be checked against every open quote and list, and padded to the width of a table. */
function blockCost(markdown: string): number {
  const lines = markdown.split(/\r\n?|\n/);
  let [depth, width] = [0, 0];
  for (const line of lines) {
    const markers = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]]{1,999}\]:))*/.exec(line)?.[0] ?? '';
    depth = Math.max(depth, markers.replaceAll('\t', '    ').length / 2);
    width = Math.max(width, count(line, /\|/g));
  }
  return lines.length ** 2 / 2 + (depth * 100 + width * 20) * (lines.length + depth);
}

const isDeeperThan = (node: Nodes, depth: number): boolean =>
  depth < 0 || ('children' in node && node.children.some((child) => isDeeperThan(child, depth - 1)));

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
