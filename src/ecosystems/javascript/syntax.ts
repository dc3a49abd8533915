import javascript from '@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm?asset';
import tsx from '@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm?asset';
import typescript from '@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm?asset';
import { chainOf, type Skip, type SyntaxNode, type TestSyntax } from '../syntax.ts';

const TEST = /^(?:(?:t|tap|assert|st|Deno|QUnit)\.)?[xf]?(?:it|test|specify|tape)(?:\.|$)/;
const SUITE = /^(?:test\.|QUnit\.)?[xf]?(?:describe|suite|context|module)(?:\.|$)/;
/** A runner's other members, and those of a request that is kept in a variable called `test`. */
const NOT_A_TEST = /\.(before|after|extend|step|use|setTimeout|exports|(set|expect|end|on|then|field|attach|auth)\b)/;
const ASSERTION =
  /^(?:chai\.)?(?:assert|expectTypeOf)\b|(?:^|\.)(?:expect|should)(?:\.|$)|^t\.(?:is|not|ok|notOk|true|false|truthy|falsy|like|same|strictSame|match|snapshot|rejects|assert|\w*[eE]qual|throws\w*)\b/;
const REQUIRES_RUNNER = /^require\(['"](?:node:test|tape|ava|tap)['"]\)/;

const argumentsOf = (call: SyntaxNode) =>
  call.child('arguments')?.children.filter(({ type }) => !/^[(,)]$/.test(type)) ?? [];

/** `require('node:test')` is the function `test` too, and has it as a member. */
function calleeOf(call: SyntaxNode): string {
  const chain = chainOf(call);
  return REQUIRES_RUNNER.test(call.text.slice(0, 30))
    ? chain.replace(/^require(\.(?=it|test|describe|suite))?/, (_, dot) => (dot ? '' : 'test'))
    : chain;
}

function declaration(node: SyntaxNode) {
  if (node.type !== 'call_expression' || node.field === 'function') return undefined;
  const callee = calleeOf(node);
  const isSuite = SUITE.test(callee);
  const [title, ...rest] = argumentsOf(node);
  if (!title || (!isSuite && !TEST.test(callee)) || NOT_A_TEST.test(callee)) return undefined;
  const isText = title.type.endsWith('string');
  const hasBody = [title, ...rest].some(({ type }) => type.includes('function'));
  if (!hasBody && !(isText && (rest.length > 0 || callee.endsWith('.todo')))) return undefined;
  if (isText) return { name: title.text.slice(1, -1).replace(/\\(?=["'`])/g, ''), isSuite };
  return { name: title.type.includes('function') ? (title.child('name')?.text ?? '') : `\${${title.text}}`, isSuite };
}

function skip(node: SyntaxNode): Skip | undefined {
  if (node.type !== 'call_expression') return undefined;
  const callee = calleeOf(node);
  if (/^(this|t|ctx|context)\.(skip|todo)$/.test(callee)) return { kind: 'skip', conditional: false };
  if (callee === 'process.exit' && /^0?$/.test(argumentsOf(node)[0]?.text ?? ''))
    return { kind: 'return', conditional: false };
  if (!declaration(node)) return undefined;
  const [, prefix, modifier] =
    /^([xf])(?:it|test|describe|context)\b|\.(skip|skipIf|runIf|only|todo|fails|failing)\b/.exec(callee) ?? [];
  if (prefix) return { kind: prefix === 'f' ? 'only' : 'skip', conditional: false };
  if (modifier) return { kind: modifier, conditional: modifier.endsWith('If') };
  const option = argumentsOf(node)
    .flatMap(({ type, children }) => (type === 'object' ? children : []))
    .map((pair) => ({ kind: (pair.child('key') ?? pair).text, value: pair.child('value')?.type }))
    .find(({ kind, value }) => /^(skip|only|todo)$/.test(kind) && value !== 'false');
  return option && { kind: option.kind, conditional: option.value !== 'true' && option.value !== 'string' };
}

export const syntax: TestSyntax = {
  grammar: (path) => (/\.[cm]?ts$/.test(path) ? typescript : path.endsWith('.tsx') ? tsx : javascript),
  declaration,
  skip,
  assertion(node) {
    const isChain =
      node.type === 'call_expression' ||
      (node.type === 'member_expression' && node.parent?.type === 'expression_statement');
    const isLink = node.field === 'object' || node.field === 'function';
    return isChain && !isLink && ASSERTION.test(chainOf(node)) && !declaration(node) ? [node] : undefined;
  },
  isImport: (node) =>
    node.type === 'import_specifier' ||
    node.type === 'import_statement' ||
    (node.type === 'lexical_declaration' && node.children[1]?.child('value')?.text.startsWith('require(') === true),
  isGlobalEffect(node) {
    if (node.type !== 'call_expression') return false;
    const callee = chainOf(node);
    // To Mocha, a hook outside every suite belongs to all files.
    const isRootHook = /^(before|beforeEach|setup|suiteSetup)$/.test(callee) && !node.parent?.parent?.parent;
    return (
      isRootHook ||
      /^(Object|Reflect)\.(assign|define\w+|set\w*)$|^(sinon|mock|td)\.(stub|replace|method|module)|^eval$/.test(callee)
    );
  },
  mutations: () => ['return;', "return 'mutant';"],
  missingName: /([\w$]+)\)? is not (?:a function|a constructor|defined)/,
};
