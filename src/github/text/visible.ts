import type { Nodes, Root, Table, TableCell } from 'mdast';
import { SKIP, visit } from 'unist-util-visit';
import { BODY_LIMIT } from './fit.ts';
import { codeBlock } from './format.ts';
import { HtmlReader } from './html.ts';
import { dropHiddenAlphabets, dropInvisible } from './invisible.ts';
import { parseMarkdown } from './parse.ts';

const UNREADABLE = '[This text was left out: its Markdown is too tangled to tell what a reader sees.]';

/** GitHub counts code points, so nothing that it accepts is longer than this. */
const MAX_LENGTH = 2 * BODY_LIMIT;
const CUT_NOTICE = `\n\n[The text was cut after ${MAX_LENGTH} characters.]`;

/**
 * The Markdown as it was typed, less what a reader of the page does not see: comments, tags and hidden elements, the
 * text of images, link titles, unused definitions and invisible characters. Code keeps its characters.
 */
export const visibleText = (markdown: string): string => read(markdown).text;

/** The addresses of the images that a reader sees. */
export const visibleImages = (markdown: string): string[] => read(markdown).images;

function read(markdown: string): { text: string; images: string[] } {
  // The parser's offsets do not count a byte order mark.
  const source = markdown.slice(0, MAX_LENGTH).replace(/^\ufeff+/, '');
  // Emphasis hides nothing, and is the costliest thing to parse.
  const parsed = parseMarkdown(source, ['attention', 'strikethrough']);
  if (!parsed) return { text: UNREADABLE, images: [] };
  const page = new Page(parsed.source, parsed.tree);
  const text = dropHiddenAlphabets(page.show(parsed.tree))
    .trimEnd()
    .replace(/^[\r\n]+/, '');
  return { text: markdown.length > MAX_LENGTH ? text + CUT_NOTICE : text, images: page.html.images };
}

const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;

/** A destination shows on hovering, but only a real address is worth passing on. */
const isAddress = (url: string): boolean => /^(?:https?:\/\/|mailto:|[./#]|[\w-]+[./])[\x21-\x7e]*$/.test(url);

class Page {
  readonly html = new HtmlReader();
  readonly #source: string;
  readonly #definitions = new Map<string, string>();
  readonly #footnotes = new Set<string>();

  constructor(source: string, tree: Root) {
    this.#source = source;
    visit(tree, 'definition', ({ identifier, url }) => {
      if (!this.#definitions.has(identifier)) this.#definitions.set(identifier, url);
    });
    visit(tree, (node) => {
      if (node.type === 'footnoteReference') this.#footnotes.add(node.identifier);
      return node.type === 'footnoteDefinition' ? SKIP : undefined;
    });
  }

  show(node: Nodes): string {
    if (node.type === 'html') return dropInvisible(this.html.read(node.value));
    if (this.html.hidden && !('children' in node)) return '';
    const typed = this.#source.slice(startOf(node), endOf(node));
    switch (node.type) {
      case 'text':
        // The value has character references decoded, which may spell invisible ones.
        return dropInvisible(node.value) === node.value ? typed : dropInvisible(node.value);
      case 'code':
        return node.meta || (node.lang?.length ?? 0) > 20 ? codeBlock(node.value) : typed;
      case 'definition':
        return '';
      case 'footnoteDefinition':
        // Only the first definition of a note that is referred to shows.
        return this.#footnotes.delete(node.identifier) ? this.#showAround(node, node.children) : '';
      case 'image':
      case 'imageReference':
        this.html.images.push(this.#urlOf(node));
        return '[image]';
      case 'link':
      case 'linkReference': {
        if (!typed.startsWith('[')) return this.html.hidden ? '' : dropInvisible(typed);
        const label = node.children.map((child) => this.show(child)).join('');
        return label.trim() && isAddress(this.#urlOf(node)) ? `[${label}](${this.#urlOf(node)})` : label;
      }
      case 'table':
        return this.#showTable(node);
      default:
        return 'children' in node ? this.#showAround(node, node.children) : typed;
    }
  }

  #urlOf(node: { url: string } | { identifier: string }): string {
    return 'url' in node ? node.url : (this.#definitions.get(node.identifier) ?? '');
  }

  /** Cells beyond the header's are dropped from the page. */
  #showTable({ align, children: rows }: Table): string {
    const columns = align?.length ?? 0;
    const showCell = (cell: TableCell) => cell.children.map((child) => this.show(child)).join('');
    const [header = [], ...body] = rows.map((row) => row.children.slice(0, columns).map(showCell));
    return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }

  /** The children as they show, and the syntax between them as it was typed. */
  #showAround(parent: Nodes, children: Nodes[]): string {
    let shown = '';
    let position = startOf(parent);
    for (const child of children) {
      shown += dropInvisible(this.#source.slice(position, startOf(child))) + this.show(child);
      position = endOf(child);
    }
    return shown + dropInvisible(this.#source.slice(position, endOf(parent)));
  }
}
