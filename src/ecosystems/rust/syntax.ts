import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm?asset';
import type { SyntaxNode, TestSyntax } from '../syntax.ts';

const TEST = /^#\[(\w+::)*(test|rstest|test_case|\w+_test)[(\]]/;
const TEST_BUILD = /^#!?\[cfg\((test|all\(([^()]*,)?test(,.*)?\))\)\]$/;

const spelling = (node: SyntaxNode) => node.text.replace(/\s/g, '');
const isMarked = ({ children }: SyntaxNode, pattern: RegExp) =>
  children.some((child) => child.type.endsWith('attribute_item') && pattern.test(spelling(child)));

export const syntax: TestSyntax = {
  grammar: () => grammar,
  attribute: 'attribute_item',
  declaration(node) {
    const name = node.child('name')?.text ?? '';
    if (node.type === 'mod_item') return { name, isSuite: true };
    return node.type === 'function_item' && isMarked(node, TEST) ? { name } : undefined;
  },
  skip(node) {
    if (node.type === 'call_expression' && /^(std::)?process::exit\(0\)$/.test(node.text))
      return { kind: 'return', conditional: false };
    const text = node.type.endsWith('attribute_item') ? spelling(node) : '';
    const conditional = /^#\[cfg_attr\(.*\bignore\b/.test(text);
    return conditional || /^#\[ignore\b|^#!?\[cfg\((any\(\)|false|FALSE)\)\]/.test(text)
      ? { kind: 'ignore', conditional }
      : undefined;
  },
  assertion(node) {
    const isMacro =
      node.type === 'macro_invocation' && /(^|::)(debug_|prop_)?assert\w*$/.test(node.child('macro')?.text ?? '');
    return isMacro || (node.type === 'attribute_item' && node.text.startsWith('#[should_panic')) ? [node] : undefined;
  },
  isImport: ({ type, parent }) => type === 'use_declaration' || (type === 'identifier' && parent?.type === 'use_list'),
  isGlobalEffect: (node) => node.type === 'unsafe_block' || (node.type === 'identifier' && node.text === 'set_var'),
  isTestOnly: (node) => isMarked(node, TEST) || isMarked(node, TEST_BUILD),
  // Neither may stand in a `const fn`.
  mutations: (func) =>
    func.children.some(({ text, type }) => type === 'function_modifiers' && text.includes('const'))
      ? undefined
      : ['if true { return Default::default(); }', 'if true { panic!("mutant"); }'],
};
