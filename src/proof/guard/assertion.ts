import type { Masked } from './mask.ts';
import { type Strength, strengthOf } from './strength.ts';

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

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\d[\w.]*|[\p{L}\w$]+|[^\s(),;]/gu;
const LITERAL = /^(?:["'`].|\d|(?:true|false|null|undefined|True|False|None|nil)$)/;
const OPERAND_MARK = /[([{}\]),]|[=!]==?|\s(?:[<>]=?|is not|is|not in|in)\s/g;
const TELLING_OPERAND = /^(?:true|false|True|False|Error|(?:Base)?Exception)?$/;

export const tokensOf = (code: string): string[] =>
  (code.match(TOKEN) ?? []).map((token) =>
    /^["'`]./s.test(token) ? `"${token.slice(1, -1).replace(/\\(?=["'`])/g, '')}"` : token,
  );

export const isLiteral = (token: string): boolean => LITERAL.test(token);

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
  const { operands, outline } = dissect(statement);
  const subjects = operands
    .map(tokensOf)
    .filter((operand) => operand.some((token) => /^[\p{L}_$]/u.test(token) && !isLiteral(token)))
    .map((operand) => operand.join(' '));
  const comparesNothing =
    !outline.startsWith('.') && (subjects.length === 0 || (subjects.length === 2 && subjects[0] === subjects[1]));
  // A guarding `if` says when to fail, so its operators mean the opposite of an assertion's.
  const strength = /^if\b/.test(outline) ? undefined : strengthOf(outline, statement.bare, comparesNothing);
  return { line, text, key: tokens.join(' '), subjects, literals: tokens.filter(isLiteral), strength };
}

/** Parts the matcher from its operands: the arguments of each call in the chain, or the sides of `assert a == b`. */
function dissect({ code, bare }: Masked): { operands: string[]; outline: string } {
  const operands: string[] = [];
  let outline = /^\s*assert\s/.exec(bare)?.[0] ?? '';
  let depth = outline ? 1 : 0;
  let next = outline.length;
  const takeUpTo = (end: number, isOperand: boolean) => {
    const text = code.slice(next, end).trim();
    if (isOperand && text) operands.push(text);
    outline += isOperand && !TELLING_OPERAND.test(text) ? '_' : text;
    next = end;
  };
  if (bare.includes('.should.')) takeUpTo(bare.indexOf('.should.'), true);
  const from = next;
  for (const { 0: mark, index } of bare.matchAll(OPERAND_MARK)) {
    if (index < from) continue;
    const opens = '([{'.includes(mark);
    if (depth === (opens ? 0 : 1)) {
      takeUpTo(index, !opens);
      outline += mark;
      next += mark.length;
    }
    depth += Number(opens) - Number(')]}'.includes(mark));
  }
  takeUpTo(code.length, depth > 0);
  return { operands, outline: outline.replaceAll(',)', ')').trim() };
}
