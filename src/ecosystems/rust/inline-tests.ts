import type { LineRange } from '../types.ts';

interface Token {
  text: string;
  line: number;
}

const TEST_ATTRIBUTE = /^(cfg\((test|all\(([^()]*,)?test(,.*)?\))\)|(\w+::)*(test|rstest|test_case)(\(.*)?)$/;
const ITEM_KEYWORD = /^(fn|mod|impl|struct|enum|trait|type|use|const|static|let|macro_rules)$/;

/** Words and punctuation, without the comments and literals in which a brace means nothing. */
function tokenize(source: string): Token[] {
  const next =
    /\/\/.*|\/\*|[bc]?r(#*)"[\s\S]*?(?:"\1|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'(?:\\.[^'\n]{0,9}|[^'\\])'|\w+|\S/gu;
  const tokens: Token[] = [];
  let line = 1;
  let counted = 0;
  for (let match = next.exec(source); match; match = next.exec(source)) {
    for (; counted < match.index; counted++) if (source[counted] === '\n') line++;
    if (match[0] === '/*') next.lastIndex = endOfBlockComment(source, match.index);
    else if (!match[0].startsWith('//')) tokens.push({ text: match[0], line });
  }
  return tokens;
}

function endOfBlockComment(source: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(source); mark; mark = marks.exec(source)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return source.length;
}

/** The index of the first token from `start` that leaves the brackets balanced and is an ending. */
function scanTo(tokens: readonly Token[], start: number, isEnding: (text: string) => boolean): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const text = tokens[index]?.text ?? '';
    if (/^[([{]$/.test(text)) depth++;
    if (/^[)\]}]$/.test(text) && --depth < 0) return index - 1;
    if (depth === 0 && isEnding(text)) return index;
  }
  return tokens.length - 1;
}

function endOfItem(tokens: readonly Token[], start: number): number {
  // A comma ends a field or a variant, but not an item with generics.
  let isItem = false;
  return scanTo(tokens, start, (text) => {
    isItem ||= ITEM_KEYWORD.test(text);
    return text === ';' || text === '}' || (text === ',' && !isItem);
  });
}

/** The items that only exist in a test build, with their attributes. */
export function inlineTests(source: string): LineRange[] {
  const tokens = tokenize(source);
  if (/^#!\[cfg\(test\)\]/.test(spell(tokens.slice(0, 8)))) return [{ start: 1, end: tokens.at(-1)?.line ?? 1 }];
  const ranges: LineRange[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const start = tokens[index]?.line ?? 1;
    let forTests = false;
    while (tokens[index]?.text === '#' && tokens[index + 1]?.text === '[') {
      const close = scanTo(tokens, index + 1, (text) => text === ']');
      forTests ||= TEST_ATTRIBUTE.test(spell(tokens.slice(index + 2, close)));
      index = close + 1;
    }
    if (!forTests) continue;
    index = endOfItem(tokens, index);
    ranges.push({ start, end: tokens[index]?.line ?? start });
  }
  return ranges;
}

const spell = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join('');
