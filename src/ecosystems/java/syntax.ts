import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm?asset';
import { chainOf, type SyntaxNode, type TestSyntax } from '../syntax.ts';

const annotationName = (node: SyntaxNode) =>
  node.type.endsWith('annotation') ? (node.child('name')?.text.replace(/.*\./, '') ?? '') : '';
const BLANKS: Record<string, string> = {
  void_type: '',
  boolean_type: 'false',
  integral_type: '0',
  floating_point_type: '0',
};

export const syntax: TestSyntax = {
  grammar: (path) => (path.endsWith('.java') ? grammar : undefined),
  declaration(node) {
    const name = node.child('name')?.text ?? '';
    if (node.type === 'class_declaration') return { name, isSuite: true };
    if (node.type !== 'method_declaration') return undefined;
    const annotations = node.children[0]?.children.map(annotationName) ?? [];
    const isMarked = annotations.some((annotation) =>
      /^(?!Before|After)\w*(Test|TestFactory|TestTemplate|Theory|Property)$/.test(annotation),
    );
    // JUnit 3 went by the name.
    return isMarked || (name.startsWith('test') && node.source.includes('junit.framework')) ? { name } : undefined;
  },
  skip(node) {
    const word = node.type === 'method_invocation' ? (node.child('name')?.text ?? '') : annotationName(node);
    if (node.type === 'method_invocation' && node.text === 'System.exit(0)')
      return { kind: 'return', conditional: false };
    if (/^(Disabled\w*|Enabled(If|On|For)\w*|Ignore|assume(True|False|That|NotNull))$/.test(word)) {
      return { kind: word, conditional: !/^(Disabled|Ignore)$/.test(word) };
    }
    const isTestNg =
      /^(element_value_pair|object_creation_expression)$/.test(node.type) &&
      /^enabled\s*=\s*false|^new SkipException\b/.test(node.text);
    return isTestNg ? { kind: 'skip', conditional: false } : undefined;
  },
  assertion(node) {
    const isCall =
      node.type === 'method_invocation' &&
      node.field !== 'object' &&
      /(^|\.)(assert[A-Z]\w*|verify|fail)(\.|$)/.test(chainOf(node));
    return isCall || node.type === 'assert_statement' ? [node] : undefined;
  },
  isImport: ({ type }) => type === 'import_declaration',
  isGlobalEffect: (node) =>
    node.type === 'static_initializer' ||
    (node.type === 'method_invocation' &&
      /(^|\.)(setProperty|setAccessible|setDefault|mockStatic)$/.test(chainOf(node))),
  mutations: (func) =>
    func.type === 'method_declaration'
      ? [
          `if (true) return ${BLANKS[func.child('type')?.type ?? ''] ?? 'null'};`,
          'if (true) throw new IllegalStateException("mutant");',
        ]
      : undefined,
};
