import { parse, type Skip, type SyntaxNode, type TestSyntax } from '../../ecosystems/syntax.ts';
import type { Project } from '../../ecosystems/types.ts';
import { type Assertion, isLiteral, readAssertion, tokensOf } from './assertion.ts';

export interface SkipUse extends Skip {
  line: number;
  text: string;
  /** It stands on a suite, a class or a module, so it reaches more than one test. */
  wide: boolean;
}

export interface TestCase {
  path: string;
  /** Undefined for the code of a file that is outside every test. */
  name: string | undefined;
  suites: readonly string[];
  node: SyntaxNode;
  /** Without the name. */
  tokens: string[];
  assertions: Assertion[];
  skips: SkipUse[];
}

export interface TestFile {
  path: string;
  syntax: TestSyntax;
  root: SyntaxNode;
  /** The whole file, or in a source file the items that exist only for tests. */
  testCode: SyntaxNode[];
  tests: TestCase[];
  outside: TestCase;
}

export const isFunction = ({ type }: SyntaxNode): boolean =>
  /^(\w+_function|function_(expression|declaration|definition|item)|func_literal|method_(definition|declaration)|lambda(_expression)?|closure_expression)$/.test(
    type,
  );

export const literalsOf = ({ tokens }: TestCase): string[] => tokens.filter(isLiteral);

/** Undefined where there is no grammar. With `inline`, only the items that exist for tests are read. */
export async function readTestFile(project: Project, path: string, text: string, { inline = false } = {}) {
  const syntax = project.testSyntax(path);
  const root = syntax && (await parse(syntax, path, text));
  if (!root) return undefined;
  const testOnly = (node: SyntaxNode): SyntaxNode[] =>
    syntax.isTestOnly?.(node) ? [node] : node.children.flatMap(testOnly);
  const newCase = (name: string | undefined, node: SyntaxNode, suites: readonly string[]): TestCase => ({
    ...{ path, name, suites, node },
    ...{ tokens: [], assertions: [], skips: [] },
  });
  const file: TestFile = {
    path,
    syntax,
    root,
    testCode: inline ? testOnly(root) : [root],
    tests: [],
    outside: newCase(undefined, root, []),
  };
  const exits: { test: TestCase; node: SyntaxNode; skip: SkipUse }[] = [];

  const visit = (node: SyntaxNode, outer: TestCase, suites: readonly string[]) => {
    if (syntax.isImport(node)) return;
    const declared = syntax.declaration(node);
    const statement = node.parent?.type === 'expression_statement' ? node.parent : node;
    const test = declared && !declared.isSuite ? newCase(declared.name, statement, suites) : outer;
    if (test !== outer) file.tests.push(test);

    const parts = syntax.assertion(node);
    if (parts) test.assertions.push(readAssertion(node, parts));
    const marker = syntax.skip(node) ?? (leavesTest(node, test) ? { kind: 'return', conditional: false } : undefined);
    if (marker) {
      const conditional = marker.conditional || isInBranch(node, test);
      const skip = { ...marker, conditional, line: node.line, text: lineAt(node), wide: test === file.outside };
      if (marker.kind === 'return') exits.push({ test, node, skip });
      else test.skips.push(skip);
    }

    if (node.children.length === 0) test.tokens.push(...tokensOf([node]).filter((token) => !isNameOf(test, token)));
    for (const child of node.children) visit(child, test, declared ? [...suites, declared.name] : suites);
  };
  for (const node of file.testCode) visit(node, file.outside, []);

  // `if (!result.ok) return` after an assertion narrows a type; before any, it skips the test.
  for (const { test, node, skip } of exits) {
    const reached = skip.wide ? [test, ...file.tests] : [test];
    const starts = reached.flatMap(({ assertions }) => assertions.map((assertion) => assertion.node.start));
    const follows = (start: number) => start >= node.end;
    if (starts.some(follows) && (!skip.conditional || starts.every(follows))) test.skips.push(skip);
  }
  return file;
}

const isNameOf = ({ name }: TestCase, token: string) => name !== undefined && (token === name || token === `"${name}"`);

const within = (node: SyntaxNode, test: TestCase) =>
  node.ancestors().filter(({ start, end }) => start >= test.node.start && end <= test.node.end);

/** A `return` of the test's own function, and not of a callback in it. */
const leavesTest = (node: SyntaxNode, test: TestCase) =>
  /^return_(statement|expression)$/.test(node.type) &&
  within(node, test).filter(isFunction).length === (test.name === undefined ? 0 : 1);

const isInBranch = (node: SyntaxNode, test: TestCase) =>
  within(node, test).some(
    (outer) =>
      /^(if_(statement|expression)|(catch|except)_clause|\w*_case|match_arm)$/.test(outer.type) &&
      !/^\(?(true|True|1)\)?$/.test(outer.child('condition')?.text ?? ''),
  );

function lineAt({ source, start }: SyntaxNode): string {
  const end = source.indexOf('\n', start);
  return source.slice(source.lastIndexOf('\n', start) + 1, end < 0 ? undefined : end).trim();
}
