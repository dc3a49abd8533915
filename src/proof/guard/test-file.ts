import type { LineRange, TestSyntax } from '../../ecosystems/types.ts';
import { type Assertion, isLiteral, readAssertion, statementEnd, tokensOf } from './assertion.ts';
import { mask } from './mask.ts';

export interface Skip {
  line: number;
  /** The marker's words, such as `it skip`. */
  kind: string;
  text: string;
  conditional: boolean;
  /** It stands on a suite, a class or a module, so it reaches more than one test. */
  wide: boolean;
}

export interface TestCase {
  path: string;
  /** Undefined for the code of a file that is outside every test. */
  name: string | undefined;
  line: number;
  /** Without the name. */
  tokens: string[];
  assertions: Assertion[];
  skips: Skip[];
}

export interface TestFile {
  tests: TestCase[];
  outside: TestCase;
}

interface Line {
  number: number;
  offset: number;
  code: string;
  bare: string;
  indent: number;
  /** Of brackets, where the line begins. */
  depth: number;
}

/** A declaration or a skip may be wrapped over this many lines. */
const WINDOW_LINES = 4;
const WINDOW_LINE_CHARS = 1000;
const ATTRIBUTE = /^\s*(?:@|#\[)/;
const MARKS_TESTS_BY_ATTRIBUTE = /\.(?:rs|java|kt)$/;
const TEST_ATTRIBUTE = /@[\w.]*(?:Test\w*|Theory|Property)\b|#\[[\w:]*test/;
const IMPORT = /^\s*(?:import|from|use)\s|=\s*require\(/;
const BRANCH = /^[\s}]*(?:if|elif|else|except|catch)\b/;
const CONDITIONAL_SKIP =
  /(?:skip|run)_?(?:if|unless)|importorskip|assum|abled(?:If|On|For)|cfg_attr|skip\s*:\s*(?!true\b)[!\w(]/i;
const EXIT =
  /\breturn(?:\s+(?:\d+|true|null|undefined|True|None|Ok\(\(\)\)))?\s*(?:[;}]|$)|\b(?:process|sys|os|System)\.[eE]xit\(0?\)|\bif\s*\(?(?:false|False|0)\s*[):{]/;

/** Reads the tests of a file, or of these lines of it. It goes by layout, so code that does not parse is read too. */
export function readTestFile(path: string, text: string, syntax: TestSyntax, only?: readonly LineRange[]): TestFile {
  const masked = mask(path, text.replaceAll('\r\n', '\n'));
  const lines = linesOf(masked.code, masked.bare).filter(
    ({ number }) => !only || only.some(({ start, end }) => start <= number && number <= end),
  );
  const newCase = (name: string | undefined, line: number): TestCase => ({
    path,
    name,
    line,
    tokens: [],
    assertions: [],
    skips: [],
  });
  const outside = newCase(undefined, 1);
  const tests: TestCase[] = [];
  const open: { test: TestCase; head: Line; bodyIndent?: number }[] = [];
  const exits: { test: TestCase; offset: number; skip: Skip }[] = [];
  const assertedAt = new Map<TestCase, { first: number; last: number }>();
  const assertionPattern = new RegExp(syntax.assertion, `${syntax.assertion.flags}g`);
  let waiting: Skip[] = [];
  const usesJUnit3 = text.includes('junit.framework');
  let assertedUpTo = 0;
  let attributed = false;

  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    while (open.length > 0 && !continues(open.at(-1)?.head, previous, line)) open.pop();
    const window = lines.slice(index, index + WINDOW_LINES);
    const name = matchAtTop(syntax.declaration, window, 'code')?.groups?.name;
    // Where an attribute makes a test, a function without one is a helper. JUnit 3 went by the name.
    attributed ||= TEST_ATTRIBUTE.test(line.bare);
    const isJUnit3 = usesJUnit3 && name?.startsWith('test');
    const isTest = name !== undefined && (attributed || isJUnit3 || !MARKS_TESTS_BY_ATTRIBUTE.test(path));
    if (name !== undefined || (!ATTRIBUTE.test(line.bare) && /\bfn\s/.test(line.bare))) attributed = false;
    const declared = isTest ? newCase(name, line.number) : undefined;
    if (declared) {
      tests.push(declared);
      open.push({ test: declared, head: line });
    }
    const scope = open.at(-1);
    const test = scope?.test ?? outside;
    if (scope && !declared && line.indent > scope.head.indent) scope.bodyIndent ??= line.indent;
    if (IMPORT.test(line.bare)) continue;
    const tokens = tokensOf(line.code);
    for (const token of tokens) if (!isNameOf(test, token)) test.tokens.push(token);

    const branched =
      BRANCH.test(line.bare) || (!!previous && BRANCH.test(previous.bare) && previous.indent < line.indent);
    const skip = { line: line.number, text: line.code.trim(), conditional: branched, wide: false };
    const marker = matchAtTop(syntax.skip, window, 'bare');
    if (marker) {
      const conditional = branched || CONDITIONAL_SKIP.test(line.bare) || CONDITIONAL_SKIP.test(marker[0]);
      const kind = marker[0].match(/[a-z]+/gi)?.at(-1) ?? marker[0];
      (scope ? test.skips : waiting).push({ ...skip, kind, conditional });
    }
    // A marker above a test is the test's own only when nothing but other markers lies between.
    if (declared) {
      declared.skips.push(...waiting);
      waiting = [];
    } else if (!ATTRIBUTE.test(line.bare) && (marker || !/^\s*(?:[)\]]|["'\w]+[,=])|,\s*$/.test(line.bare))) {
      outside.skips.push(...waiting.map((marked) => ({ ...marked, wide: true })));
      waiting = [];
    }

    const exit = EXIT.exec(line.bare);
    const level = branched && !BRANCH.test(line.bare) ? previous?.indent : line.indent;
    if (exit && (declared || level === (scope ? scope.bodyIndent : 0))) {
      const conditional = branched && !/\bif\s*\(?(?:true|false|True|False|[01])\s*[):{]/.test(line.bare);
      exits.push({
        test,
        offset: line.offset + exit.index,
        skip: { ...skip, kind: 'return', conditional, wide: !scope },
      });
    }

    for (const match of line.bare.matchAll(assertionPattern)) {
      if (line.offset + match.index < assertedUpTo) continue;
      // `x.should.equal(1)` has its subject before the word that marks it.
      const start = line.offset + (match[0].startsWith('.') ? line.indent : match.index);
      const from = Math.max(start, assertedUpTo);
      assertedUpTo = Math.max(statementEnd(masked.bare, from), line.offset + match.index + 1);
      const statement = { code: masked.code.slice(from, assertedUpTo), bare: masked.bare.slice(from, assertedUpTo) };
      const condition = branched && !BRANCH.test(line.bare) ? (previous?.code ?? '') : '';
      test.assertions.push(readAssertion(statement, line.number, condition));
      for (const holder of [test, outside])
        assertedAt.set(holder, { first: assertedAt.get(holder)?.first ?? from, last: from });
    }
  }

  // `if (!result.ok) return` after an assertion narrows a type; before any, it skips the test.
  for (const { test, offset, skip } of exits) {
    if (offset < (assertedAt.get(test)?.[skip.conditional ? 'first' : 'last'] ?? 0)) test.skips.push(skip);
  }
  return { tests, outside };
}

export const literalsOf = ({ tokens }: TestCase): string[] => tokens.filter(isLiteral);

const isNameOf = ({ name }: TestCase, token: string) =>
  name !== undefined && (token === name || token === `"${name.replace(/\\(?=["'`])/g, '')}"`);

/** The lines that hold code. */
function linesOf(code: string, bare: string): Line[] {
  const lines: Line[] = [];
  let offset = 0;
  let depth = 0;
  for (const [index, bareLine] of bare.split('\n').entries()) {
    const codeLine = code.slice(offset, offset + bareLine.length);
    const indent = bareLine.length - bareLine.trimStart().length;
    if (codeLine.trim() !== '')
      lines.push({ number: index + 1, offset, code: codeLine, bare: bareLine, indent, depth });
    for (const [bracket] of bareLine.matchAll(/[([{}\])]/g)) depth += '([{'.includes(bracket) ? 1 : -1;
    offset += bareLine.length + 1;
  }
  return lines;
}

function continues(head: Line | undefined, previous: Line | undefined, line: Line): boolean {
  if (!head || !previous) return false;
  const afterAttribute =
    ATTRIBUTE.test(previous.bare) && previous.indent === head.indent && !previous.bare.includes('{');
  return (
    line.depth > head.depth || line.indent > head.indent || afterAttribute || /^\s*(?:\{|["']?\s*$)/.test(line.bare)
  );
}

/** A match that begins in the window's first line, and not inside a string. */
function matchAtTop(pattern: RegExp, window: readonly Line[], view: 'code' | 'bare'): RegExpExecArray | undefined {
  const match = pattern.exec(window.map((line) => line[view].slice(0, WINDOW_LINE_CHARS)).join('\n'));
  if (!match) return undefined;
  const start = match.index + match[0].length - match[0].trimStart().length;
  return window[0]?.bare.charAt(start).trim() ? match : undefined;
}
