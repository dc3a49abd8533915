import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm?asset';
import { chainOf, type TestSyntax } from '../syntax.ts';

const SKIP =
  /(?:^|\.)mark\.(skip|skipif|xfail)$|^pytest\.(skip|xfail|importorskip|exit)$|^(?:unittest\.)?(skipIf|skipUnless|expectedFailure|SkipTest)$|^unittest\.(skip)$|^self\.(skipTest)$/;

export const syntax: TestSyntax = {
  grammar: () => grammar,
  declaration(node) {
    if (node.field === 'definition') return undefined;
    const definition = node.type === 'decorated_definition' ? node.child('definition') : node;
    const name = definition?.child('name')?.text ?? '';
    if (definition?.type === 'class_definition') return { name, isSuite: true };
    if (definition?.type !== 'function_definition' || !name.startsWith('test')) return undefined;
    return node.ancestors().some(({ type }) => type === 'function_definition') ? undefined : { name };
  },
  skip(node) {
    if (node.type === 'assignment' && /^__test__\s*=\s*False/.test(node.text))
      return { kind: 'skip', conditional: false };
    if (
      !['call', 'attribute', 'identifier'].includes(node.type) ||
      ['function', 'attribute'].includes(node.field ?? '')
    )
      return undefined;
    if (node.type === 'identifier' && node.parent?.type !== 'decorator') return undefined;
    if (node.type === 'call' && /^(sys\.|os\._)exit\(0?\)$/.test(node.text))
      return { kind: 'return', conditional: false };
    const chain = chainOf(node);
    const kind =
      chain === 'skip' && node.parent?.type === 'decorator' ? chain : SKIP.exec(chain)?.slice(1).find(Boolean);
    return kind ? { kind, conditional: /if$|unless|importorskip/i.test(kind) } : undefined;
  },
  assertion(node) {
    const isCall =
      node.type === 'call' &&
      /(^|\.)assert(_\w+|[A-Z]\w*)$|^pytest\.(raises|warns|fail)$|^self\.fail$/.test(chainOf(node));
    return isCall || node.type === 'assert_statement' ? [node] : undefined;
  },
  isImport: ({ type, field, parent }) =>
    /^import_\w*statement$/.test(type) || (field === 'name' && parent?.type === 'import_from_statement'),
  isGlobalEffect: (node) =>
    (node.type === 'keyword_argument' && node.text.startsWith('autouse')) ||
    (node.type === 'call' && /^(setattr|exec|.*\bpatch\b.*\.start|.*\.(__dict__|modules)\.\w+)$/.test(chainOf(node))),
  mutations: () => ['return None', "return 'mutant'"],
  missingName:
    /(?:has no attribute|cannot import name|No module named|NameError: name|unexpected keyword argument) '(?:[\w.]*\.)?(\w+)'/,
  emptyStatement: 'pass',
};
