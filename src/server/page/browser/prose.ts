import type { Nodes } from 'mdast';
import { parseMarkdown } from '../../../github/text/parse.ts';
import { type Child, element } from './dom.ts';

const TAGS: Partial<Record<Nodes['type'], keyof HTMLElementTagNameMap>> = {
  blockquote: 'blockquote',
  break: 'br',
  delete: 's',
  emphasis: 'em',
  heading: 'h3',
  listItem: 'li',
  paragraph: 'p',
  strong: 'strong',
  table: 'table',
  tableCell: 'td',
  tableRow: 'tr',
  thematicBreak: 'hr',
};

/** A model's Markdown, with its layout only: links, images and HTML are shown as they were typed. */
export function prose(markdown: string): HTMLElement {
  const parsed = parseMarkdown(markdown);
  if (!parsed) return element('div', 'prose', element('pre', '', markdown));

  const render = (node: Nodes): Child => {
    if (node.type === 'text') return node.value;
    if (node.type === 'inlineCode') return element('code', '', node.value);
    if (node.type === 'code') return element('pre', '', node.value);
    const children = 'children' in node ? node.children : [];
    if (node.type === 'list') {
      const items = children.map(render);
      return node.ordered
        ? Object.assign(element('ol', '', items), { start: node.start ?? 1 })
        : element('ul', '', items);
    }
    const tag = TAGS[node.type];
    return tag
      ? element(tag, '', children.map(render))
      : parsed.source.slice(node.position?.start.offset, node.position?.end.offset);
  };
  return element('div', 'prose', parsed.tree.children.map(render));
}
