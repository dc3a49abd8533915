import type { SyntaxNode } from '../../ecosystems/syntax.ts';
import { CANNOT_FAIL, type Strength, strengthOf } from './strength.ts';

export interface Assertion {
  node: SyntaxNode;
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

const LITERAL = /^(?:"|\d|(?:true|false|null|undefined|True|False|None|nil)$)/;
const COMPARISON = /^(?:[=!]==?|[<>]=?|is|in|not)$/;
const TELLING_OPERAND = /^(?:true|false|True|False|Error|(?:Base)?Exception)?$/;

export const isLiteral = (token: string): boolean => LITERAL.test(token);

/** The words, literals and operators. Layout, quotes and separators make no difference. */
export const tokensOf = (leaves: readonly SyntaxNode[]): string[] =>
  leaves.flatMap(({ text }) => {
    const [, , content] = /^[a-zA-Z]{0,2}#*("""|'''|["'`])([\s\S]*)\1#*$/.exec(text) ?? [];
    if (content !== undefined) return `"${content.replace(/\\(?=["'`])/g, '').replaceAll('\r\n', '\n')}"`;
    return /^[(),;]$|^\s*$/.test(text) ? [] : text;
  });

export function readAssertion(node: SyntaxNode, parts: readonly SyntaxNode[]): Assertion {
  const leaves = parts.flatMap((part) => part.leaves());
  const tokens = tokensOf(leaves);
  const text = node.source.slice(node.start, parts.at(-1)?.end).replace(/\s+/g, ' ');
  const { operands, outline } = dissect(leaves);
  const subjects = operands
    .map(tokensOf)
    .filter((operand) => operand.some((token) => /^[\p{L}_$]/u.test(token) && !isLiteral(token)))
    .map((operand) => operand.join(' '));
  // A mock or a request is the subject of its own method.
  const hasReceiver = /\.(expect|assert_\w+)\(/.test(outline);
  const comparesNothing =
    !hasReceiver && (subjects.length === 0 || (subjects.length === 2 && subjects[0] === subjects[1]));
  const read = { node, line: node.line, text, subjects, literals: tokens.filter(isLiteral) };
  const condition = node.child('condition');
  if (isDisarmed(node) || (condition && /^false\b|&& false$/.test(condition.text))) {
    return { ...read, key: `disarmed ${tokens.join(' ')}`, strength: CANNOT_FAIL };
  }
  // An `if` says when to fail, so its operators mean the opposite of an assertion's.
  const strength = condition
    ? undefined
    : strengthOf(outline, tokens.filter((token) => !token.startsWith('"')).join(' '), comparesNothing);
  return { ...read, key: tokens.join(' '), strength };
}

/** In a branch that is never taken, or in a `try` whose handler does nothing about a failure. */
function isDisarmed(node: SyntaxNode): boolean {
  const swallows = (handler: SyntaxNode) =>
    /^(catch|except)_clause$/.test(handler.type) &&
    !/\b(throw|raise|assert|expect|fail|done|reject|should|t\.)/i.test(handler.children.at(-1)?.text ?? '') &&
    // Where a handler names an error, it must be one that an assertion is.
    /^(catch ?(\(\w+(: \w+)?\))? ?\{|except ?:)|\b(Assertion\w+|Throwable|Error|BaseException)\b|^except Exception\b/.test(
      handler.text.split('\n')[0] ?? '',
    );
  return [node, ...node.ancestors()].some(({ field, parent }) => {
    if (field === 'consequence') return /^\(?(false|False|0)\)?$/.test(parent?.child('condition')?.text ?? '');
    return field === 'body' && parent?.type === 'try_statement' && parent.children.some(swallows);
  });
}

/** Parts the matcher from its operands: the arguments of each call in the chain, or the sides of `assert a == b`. */
function dissect(leaves: readonly SyntaxNode[]): { operands: SyntaxNode[][]; outline: string } {
  const operands: SyntaxNode[][] = [];
  let operand: SyntaxNode[] = [];
  const [first] = leaves;
  const isKeyword = first?.type === 'assert' || first?.type === 'if';
  let outline = isKeyword ? `${first.text} ` : '';
  let depth = isKeyword ? 1 : 0;
  const endOperand = (mark: string) => {
    const text = operand.map((leaf) => leaf.text).join('');
    if (text) operands.push(operand);
    outline += (TELLING_OPERAND.test(text) ? text : '_') + mark;
    operand = [];
  };
  // `x.should.equal(1)` has its subject before the word that marks it.
  const should = leaves.findIndex(({ text }) => text === 'should');
  if (should > 1) {
    operand = leaves.slice(0, should - 1);
    endOperand('');
  }
  for (const leaf of leaves.slice(should > 1 ? should - 1 : Number(isKeyword))) {
    const { text, source, start } = leaf;
    if (/^[)\]}]$/.test(text)) depth--;
    if (depth <= 0) endOperand(text);
    else if (depth === 1 && text === ',') endOperand(text);
    else if (
      depth === 1 &&
      COMPARISON.test(text) &&
      /\s/.test(source.charAt(start - 1)) &&
      (text !== 'not' || leaf.parent?.type !== 'not_operator')
    )
      endOperand(` ${text} `);
    else operand.push(leaf);
    if (/^[([{]$/.test(text)) depth++;
  }
  endOperand('');
  return { operands, outline: outline.replaceAll(',)', ')') };
}
