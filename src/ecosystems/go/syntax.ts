import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm?asset';
import { chainOf, type SyntaxNode, type TestSyntax } from '../syntax.ts';

const calls = (node: SyntaxNode | undefined, pattern: RegExp) =>
  node?.type === 'call_expression' && pattern.test(chainOf(node));
const isFailure = (node: SyntaxNode | undefined) => calls(node, /^(t|tb|f)\.(Error|Fatal|Fail)(f|Now)?$/);

/** A repository's own helper, such as `assertEqual(t, got, want)`. One like `requireEnv(t, "KEY")` looks at no result. */
const isOwnAssertion = (node: SyntaxNode) =>
  calls(node, /^(assert|require|expect)([A-Z]\w*)?$/) &&
  /^\(\s*tb?,(?!\s*"[^"]*"\s*\)$)/.test(node.child('arguments')?.text ?? '');

/** Go's usual assertion is an `if` that leads straight to a failure. */
const guardsFailure = (node: SyntaxNode | undefined) =>
  node?.type === 'if_statement' &&
  (node.child('consequence')?.children[1]?.children ?? []).some(({ children }) => isFailure(children[0]));

export const syntax: TestSyntax = {
  grammar: () => grammar,
  directive: /^\/\/\s*(go:build|\+build)\s/,
  declaration(node) {
    const name = /^(function|method)_declaration$/.test(node.type) ? (node.child('name')?.text ?? '') : '';
    return /^(Test(?!Main$)|Example|Fuzz)/.test(name) ? { name } : undefined;
  },
  skip(node) {
    if (calls(node, /^os\.Exit$/) && node.text.endsWith('(0)')) return { kind: 'return', conditional: false };
    const isExcluded = node.type === 'comment' && /\b(ignore|never|skip)\b/.test(node.text);
    return isExcluded || calls(node, /^(t|tb|f|s|suite|.*\.T)\.Skip(f|Now)?$/)
      ? { kind: 'skip', conditional: false }
      : undefined;
  },
  assertion(node) {
    if (guardsFailure(node))
      return node.children.filter(
        ({ field, type }) => type === 'if' || field === 'initializer' || field === 'condition',
      );
    if (isFailure(node)) return guardsFailure(node.ancestors()[3]) ? undefined : [node];
    return calls(node, /^(assert|require)\.(?!New$)\w+$/) || isOwnAssertion(node) ? [node] : undefined;
  },
  isImport: ({ type }) => type === 'import_spec' || type === 'import_declaration',
  isGlobalEffect: (node) =>
    node.type === 'function_declaration' && /^(init|TestMain)$/.test(node.child('name')?.text ?? ''),
  mutations(func) {
    const result = func.child('result');
    const declared = result?.type === 'parameter_list' ? result.children.filter((child) => child.child('type')) : [];
    const types = result?.type === 'parameter_list' ? declared.map((each) => each.child('type')?.text) : [result?.text];
    const isNamed = declared.some((each) => each.child('name'));
    const zeroes = result && !isNamed ? types.map((type) => `*new(${type})`).join(', ') : '';
    return [`if true { return ${zeroes} };`, 'if true { panic("mutant") };'];
  },
};
