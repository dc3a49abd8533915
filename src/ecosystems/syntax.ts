import type { Language, TreeCursor } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm?asset';
import { once } from '../contract/turns.ts';

/** A node of a syntax tree, copied out of the parser. Comments are left out, and a string has no children. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];
  parent: SyntaxNode | undefined;
  /** Its role in its parent, such as `name` or `body`. */
  readonly field: string | null;
  readonly type: string;
  start: number;
  readonly end: number;
  /** 1-based. */
  line: number;
  readonly endLine: number;
  /** The text of the whole file. */
  readonly source: string;

  constructor(cursor: TreeCursor, source: string) {
    this.field = cursor.currentFieldName;
    this.type = cursor.nodeType;
    this.start = cursor.startIndex;
    this.end = cursor.endIndex;
    this.line = cursor.startPosition.row + 1;
    this.endLine = cursor.endPosition.row + 1;
    this.source = source;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  /** Itself and all below it, in the order of the text. */
  nodes(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const visit = (node: SyntaxNode) => {
      found.push(node);
      for (const child of node.children) visit(child);
    };
    visit(this);
    return found;
  }

  leaves(): SyntaxNode[] {
    return this.nodes().filter(({ children, start, end }) => children.length === 0 && end > start);
  }

  /** Nearest first. */
  ancestors(): SyntaxNode[] {
    return this.parent ? [this.parent, ...this.parent.ancestors()] : [];
  }
}

export interface Skip {
  /** The marker's word, such as `skip` or `only`. */
  kind: string;
  conditional: boolean;
}

/** How one language's tests read. What all grammars name alike, such as `if_statement`, is the guard's to know. */
export interface TestSyntax {
  /** The path of a file's grammar. Undefined where there is none. */
  grammar(path: string): string | undefined;
  /** The type of a node that stands before the item that it marks, and is read as a part of it. */
  attribute?: string;
  /** Matches a comment that the toolchain reads, which then stays in the tree. */
  directive?: RegExp;
  declaration(node: SyntaxNode): { name: string; isSuite?: boolean } | undefined;
  /** A way of skipping a test, expecting it to fail, running only others or ending the process. */
  skip(node: SyntaxNode): Skip | undefined;
  /** The parts that make up the assertion that this node is. */
  assertion(node: SyntaxNode): readonly SyntaxNode[] | undefined;
  /** Whether this node is an import, or one of the names in one. */
  isImport(node: SyntaxNode): boolean;
  /** Whether this node can alter what other files' tests see, other than by an assignment. */
  isGlobalEffect(node: SyntaxNode): boolean;
  /** For languages that keep tests in source files: whether this item exists only in a test build. */
  isTestOnly?(node: SyntaxNode): boolean;
  /** Two statements that spoil a function when put first in it: one gives a blank result, the other a wrong one. */
  mutations(func: SyntaxNode): readonly [string, string] | undefined;
  /** Matches a failure for want of a name, which is its first group. */
  missingName?: RegExp;
  /** What stands in for a statement that is taken out. */
  emptyStatement?: string;
}

const STRING = /^(string|template_string|regex|text_block)$|(string|char|character|rune)_literal$/;
/** Generated code can nest deeper than our own stack. */
const MAX_DEPTH = 300;

const loadParser = once(async () => {
  const library = await import('web-tree-sitter');
  await library.Parser.init({ locateFile: () => runtime });
  return { library, grammars: new Map<string, Promise<Language>>() };
});

/** Undefined for a file that has no grammar. Text that does not parse still gives a tree. */
export async function parse(syntax: TestSyntax, path: string, source: string): Promise<SyntaxNode | undefined> {
  const file = syntax.grammar(path);
  if (!file) return undefined;
  const { library, grammars } = await loadParser();
  const grammar = grammars.get(file) ?? library.Language.load(file);
  grammars.set(file, grammar);
  const language = await grammar;
  const parser = new library.Parser().setLanguage(language);
  const tree = parser.parse(source);
  const cursor = tree?.walk();
  try {
    return cursor && copy(cursor, source, syntax, 0);
  } finally {
    for (const owned of [cursor, tree, parser]) owned?.delete();
  }
}

function copy(cursor: TreeCursor, source: string, syntax: TestSyntax, depth: number): SyntaxNode {
  const node = new SyntaxNode(cursor, source);
  if (STRING.test(node.type) || node.type.endsWith('comment') || depth > MAX_DEPTH || !cursor.gotoFirstChild())
    return node;
  do {
    const child = copy(cursor, source, syntax, depth + 1);
    if (child.type.endsWith('comment') && !syntax.directive?.test(child.text)) continue;
    while (child.children.length > 0 && child.type !== syntax.attribute && syntax.attribute) {
      const attribute = node.children.at(-1);
      if (attribute?.type !== syntax.attribute) break;
      node.children.pop();
      child.children.unshift(attribute);
      Object.assign(attribute, { parent: child });
      Object.assign(child, { start: attribute.start, line: attribute.line });
    }
    child.parent = node;
    node.children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

/** The words of a chain of calls and members, without its arguments: `a.b(c).d` gives `a.b.d`. */
export function chainOf(node: SyntaxNode | undefined): string {
  if (!node) return '';
  if (node.children.length === 0) return node.text;
  const links = ['function', 'object', 'operand', 'name', 'property', 'attribute', 'field'];
  return node.children
    .filter(({ field }) => links.includes(field ?? ''))
    .map(chainOf)
    .join('.');
}
