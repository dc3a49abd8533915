import type { Masked } from './mask.ts';

export interface Assertion {
  line: number;
  /** As written, on one line. */
  text: string;
  /** The same for two assertions that differ only in layout or quotes. */
  key: string;
  /** What it looks at: the keys of those operands that are more than a literal. */
  subjects: string[];
  literals: string[];
  strength: Strength | undefined;
}

/** Only assertions of one family can be compared. */
interface Strength {
  family: 'value' | 'error' | 'call';
  rank: number;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\d[\w.]*|[\p{L}\w$]+|[^\s(),;]/gu;
const LITERAL = /^(?:["'`].|\d|(?:true|false|null|undefined|True|False|None|nil)$)/;
const VACUOUS: Strength = { family: 'value', rank: 0 };

/** The first row that matches the assertion's own words decides. */
const STRENGTHS: [RegExp, Strength['family'], number][] = [
  [/(?:toThrow\w*|\.throw)\(\s*(?:Error)?\s*\)|[rR]aises\(\s*(?:Base)?Exception\s*\)/, 'error', 1],
  [/throw|raises|rejects|panics/i, 'error', 2],
  [/\.not\.toHaveBeenCalled|not_called/, 'call', 2],
  [/(?:toHaveBeenCalled|toBeCalled|assert_called)\(/, 'call', 1],
  [/Called|assert_called/, 'call', 2],
  [
    /\.not\b|toBeDefined|\.exist\b|[nN]ot_?(?:Strict|Deep|Null|None|Nil|Eq|Same)|_ne\b|!=|\bis not\b|\.anything\(/,
    'value',
    1,
  ],
  [/\.any\(|\bANY\b|[iI]nstance|typeof|TypeOf|\bis_(?:ok|some)\(/, 'value', 2],
  [
    /Contain|\.contain|Match(?!\w*Snapshot)|\.match|include|Greater|Less|CloseTo|Almost|approx|assertIn\b| in | [<>]=? /,
    'value',
    3,
  ],
  // Linters rewrite `assertEqual(x, True)` as `assertTrue(x)`.
  [
    /(?:Equals?|_eq!)\(.*\b(?:[tT]rue|[fF]alse)\s*\)$|(?:Equals|_eq!)\(\s*(?:true|false)\b|== (?:True|False)$/,
    'value',
    2,
  ],
  [/[eE]qual|_eq\b|\.eql?\b|toBe(?:Null|Undefined|NaN)?\(|==|Snapshot|[sS]ame|toHaveLength|\bt\.is\(| is /, 'value', 4],
  [/[tT]ruthy|[fF]alsy|[tT]rue\b|[fF]alse\b|\.ok\b|^assert(?:!?\(| )/, 'value', 2],
];

export const tokensOf = (code: string): string[] =>
  (code.match(TOKEN) ?? []).map((token) =>
    /^["'`]./s.test(token) ? `"${token.slice(1, -1).replace(/\\(?=["'`])/g, '')}"` : token,
  );

export const isLiteral = (token: string): boolean => LITERAL.test(token);

export const isWeaker = ({ strength: now }: Assertion, { strength: was }: Assertion): boolean =>
  now === VACUOUS ? was !== VACUOUS : !!now && !!was && now.family === was.family && now.rank < was.rank;

/** Where the statement that starts here ends: it runs on through brackets and chained calls. */
export function statementEnd(bare: string, start: number): number {
  const chained = /\s*\./y;
  let depth = 0;
  for (let index = start; index < bare.length; index++) {
    const char = bare.charAt(index);
    if ('([{'.includes(char)) depth++;
    else if (')]}'.includes(char) && --depth < 0) return index;
    else if (depth === 0 && char === ';') return index;
    else if (depth === 0 && char === '\n' && bare[index - 1] !== '\\') {
      chained.lastIndex = index;
      if (!chained.test(bare)) return index;
      index = chained.lastIndex - 1;
    }
  }
  return bare.length;
}

/** `statement` is masked, and `condition` is that of an `if` whose whole job is to reach it. */
export function readAssertion(statement: Masked, line: number, condition: string): Assertion {
  const text = `${condition} ${statement.code}`.replace(/\s+/g, ' ').trim();
  const tokens = tokensOf(text);
  const operands = operandsOf(statement).map(tokensOf);
  const subjects = operands
    .filter((operand) => operand.some((token) => /^[\p{L}_$]/u.test(token) && !isLiteral(token)))
    .map((operand) => operand.join(' '));
  const words = statement.bare.replace(/\s+/g, ' ').trim();
  const [, family, rank] = STRENGTHS.find(([pattern]) => pattern.test(words)) ?? [];
  const comparesNothing = subjects.length === 0 || (operands.length === 2 && subjects[0] === subjects[1]);
  const alwaysTrue = /(?:\|\| true|\bor True)\b/.test(words);
  return {
    line,
    text,
    key: tokens.join(' '),
    subjects,
    literals: tokens.filter(isLiteral),
    strength:
      family && rank
        ? (comparesNothing && family === 'value' && words[0] !== '.') || alwaysTrue
          ? VACUOUS
          : { family, rank }
        : undefined,
  };
}

/** The arguments of each call in the chain, or the sides of a bare `assert a == b`. */
function operandsOf({ code, bare }: Masked): string[] {
  const keyword = /^\s*assert\s/.exec(bare)?.[0].length;
  const operands: string[] = [];
  let depth = keyword ? 1 : 0;
  let start = keyword ?? 0;
  for (const { 0: mark, index } of bare.matchAll(/[([{}\]),]|[=!]==?|\s(?:is|in)\s/g)) {
    if (depth === 1 && !'([{'.includes(mark)) {
      operands.push(code.slice(start, index));
      start = index + mark.length;
    }
    if ('([{'.includes(mark) && depth++ === 0) start = index + 1;
    if (')]}'.includes(mark)) depth--;
  }
  if (keyword) operands.push(code.slice(start));
  return operands.filter((operand) => operand.trim() !== '');
}
