/** How much an assertion demands. Only those of one family can be compared. */
export interface Strength {
  family: 'value' | 'error' | 'call';
  rank: number;
}

const Rank = { nothing: 0, anything: 1, kind: 2, part: 3, exact: 4 };

export const CANNOT_FAIL: Strength = Object.freeze({ family: 'value', rank: Rank.nothing });

/** The first row that matches the assertion's outline decides. */
const MATCHERS: [RegExp, Strength['family'], number][] = [
  [/\.not\.(?:to\.)?(?:toThrow|throw)|doesNot(?:Throw|Reject)|DoesNotThrow/, 'value', Rank.anything],
  [
    /(?:toThrow\w*|\.throw)\((?:Error)?\)|[rR]aises\((?:Base)?Exception\)|\.(?:throws|rejects)\(_\)/,
    'error',
    Rank.anything,
  ],
  [/throw|raises|rejects|panic/i, 'error', Rank.exact],
  [/(?<!\.not\.)(?:toHaveBeenCalled|toBeCalled|assert_called)\(/, 'call', Rank.anything],
  [/Called|_called/, 'call', Rank.exact],
  [/[cC]ontain|[mM]atch(?!\w*Snapshot)|include|Greater|Less|CloseTo|Almost|In\(|\bin\b|[<>]/, 'value', Rank.part],
  [/\bnot\b|toBeDefined|\.exist\b|[nN]ot_?(?:Strict|Deep|Null|None|Nil|Eq|Same)|_ne\b|!=/, 'value', Rank.anything],
  [/Instance|TypeOf/, 'value', Rank.kind],
  [/==|\bis\b/, 'value', Rank.exact],
  // Linters rewrite `assertEqual(x, True)` as `assertTrue(x)`.
  [/(?:assertEquals?|_eq!)\((?:_,)?(?:true|false)\b/i, 'value', Rank.kind],
  [
    /[eE]qual|_eq\b|\.eql?\b|toBe(?:Null|Undefined|NaN)?\(|Snapshot|[sS]ame|toHaveLength|Is(?:None)?\(|Nul+\(/,
    'value',
    Rank.exact,
  ],
  [/truthy|falsy|true\b|false\b|\.ok\b|^assert\b!?(?!\.)/i, 'value', Rank.kind],
];

/** What makes an exact matcher accept more, wherever it stands. */
const WILDCARDS: [RegExp, number][] = [
  [/\|\| true\b|\bor True\b/, Rank.nothing],
  [/\. anything\b/, Rank.anything],
  [/expect \. any\b|\b(ANY|typeof|isinstance)\b/, Rank.kind],
  [/\. \w+(?:Containing|Matching)\b|\bapprox\b/, Rank.part],
];

/** `outline` is the assertion with `_` for each operand, and `whole` its tokens. Undefined for a matcher that we do not know. */
export function strengthOf(outline: string, whole: string, comparesNothing: boolean): Strength | undefined {
  const [, family, rank] = MATCHERS.find(([pattern]) => pattern.test(outline)) ?? [];
  if (!family || rank === undefined) return undefined;
  if (family === 'value' && comparesNothing) return CANNOT_FAIL;
  return { family, rank: Math.min(rank, WILDCARDS.find(([pattern]) => pattern.test(whole))?.[1] ?? rank) };
}

export function isWeaker(
  { strength: now }: { strength?: Strength },
  { strength: was }: { strength?: Strength },
): boolean {
  if (now?.rank === Rank.nothing) return was?.rank !== Rank.nothing;
  if (!now || !was) return false;
  // Not throwing, or merely existing, replaces nothing that was specific.
  return (now.family === was.family || (now.family === 'value' && now.rank === Rank.anything)) && now.rank < was.rank;
}
