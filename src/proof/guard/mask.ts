/** A source text with parts blanked out. Both views keep every offset and line break of the original. */
export interface Masked {
  /** Without comments. */
  code: string;
  /** Without comments, and without the insides of strings and regular expressions. */
  bare: string;
}

// Every pattern also matches when its closer is missing, so that no input is scanned twice.
const SLASH_COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENT = /#[^\n]*/;
const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?/;
const TRIPLE_QUOTED = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)/;
const TEMPLATE = /`(?:[^`\\]|\\[\s\S])*`?/;
const REGEX_LITERAL = /\/(?<=(?:[(,=:!&|?[]|=>|\breturn)\s{0,80}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)+\/?/;
const GO_COMMENT = /\/\/(?!go:|\s*\+build)[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/;
const GO_RAW = /`[^`]*`?/;
const RUST_STRING =
  /\bb?r(?<fence>#*)"[\s\S]*?(?:"\k<fence>|$)|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'/u;

const lexer = (comment: RegExp, ...strings: RegExp[]) =>
  new RegExp(`(?<comment>${comment.source})|${strings.map(({ source }) => source).join('|')}`, 'g');

const LEXERS: [RegExp, RegExp][] = [
  [/\.[cm]?[jt]sx?$/, lexer(SLASH_COMMENT, QUOTED, TEMPLATE, REGEX_LITERAL)],
  [/\.(?:pyi?|rb)$/, lexer(HASH_COMMENT, TRIPLE_QUOTED, QUOTED)],
  [/\.go$/, lexer(GO_COMMENT, QUOTED, GO_RAW)],
  [/\.rs$/, lexer(SLASH_COMMENT, RUST_STRING)],
  [/\.(?:java|kts?|groovy|scala|cs|c|h|cc|cpp|hpp|swift)$/, lexer(SLASH_COMMENT, TRIPLE_QUOTED, QUOTED)],
];

const blank = (text: string) => text.replace(/[^\n]/g, ' ');

/** A file in a language that is not listed has nothing blanked. */
export function mask(path: string, text: string): Masked {
  const tokens = LEXERS.find(([extension]) => extension.test(path))?.[1];
  let code = '';
  let bare = '';
  let next = 0;
  for (const { 0: token, index, groups } of tokens ? text.matchAll(tokens) : []) {
    const between = text.slice(next, index);
    const hollow = token.length > 2 ? token[0] + blank(token.slice(1, -1)) + token.at(-1) : token;
    code += between + (groups?.comment ? blank(token) : token);
    bare += between + (groups?.comment ? blank(token) : hollow);
    next = index + token.length;
  }
  return { code: code + text.slice(next), bare: bare + text.slice(next) };
}
