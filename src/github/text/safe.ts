import type { Nodes, Parents, PhrasingContent, RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { defuseClosing, defuseRunnerCommands } from './defuse.ts';
import { fitBody } from './fit.ts';
import { codeBlock } from './format.ts';
import { dropInvisible } from './invisible.ts';
import { parseMarkdown } from './parse.ts';

/** A mention, or a command at the start of a line. As code, neither has any effect. */
const LIVE_WORD = /((?:(?<![a-z\d])@[a-z\d]|^[^\S\n]*\/agent\b)[\w/@-]*)/im;

/** GitHub acts on blocks in these languages, or draws them. */
const LIVE_LANGUAGES = /^(?:suggestion|mermaid|geojson|topojson|stl|math)/i;

/** The end of the prose so far, where a closing keyword may wait for its reference. */
interface Trail {
  text: string;
}

/**
 * Rewrites untrusted Markdown so that posting it does nothing but show it: nobody is pinged, nothing is closed or
 * loaded, HTML stays text, and every block is closed. Place the result between blank lines.
 */
export function safeMarkdown(modelText: string): string {
  const source = dropInvisible(fitBody(modelText)).replace(/\r\n?/g, '\n');
  const tree = parseMarkdown(source, ['htmlFlow', 'htmlText'])?.tree;
  if (!tree) return defuseRunnerCommands(codeBlock(source));
  defuseChildren(tree, { text: '' });
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })];
  return defuseRunnerCommands(toMarkdown(tree, { bullet: '-', rule: '-', extensions })).trimEnd();
}

function defuseChildren(parent: Parents, trail: Trail): void {
  const children: RootContent[] = [];
  for (const node of parent.children.flatMap((child) => defuse(child, trail))) {
    // Two code spans that touch would be read as one run of backticks.
    if (node.type === 'inlineCode' && children.at(-1)?.type === 'inlineCode') children.push(text(' '));
    children.push(node);
  }
  parent.children = children as typeof parent.children;
}

function defuse(node: RootContent, trail: Trail): RootContent[] {
  switch (node.type) {
    case 'text':
      return defuseText(node.value, trail);
    case 'image':
      return defuse({ type: 'link', url: node.url, children: [text(node.alt || 'image')] }, trail);
    case 'imageReference':
      return defuse(
        { ...node, type: 'linkReference', referenceType: 'full', children: [text(node.alt || 'image')] },
        trail,
      );
    case 'link': {
      const lead = defuseClosing(node.url, trail.text).slice(0, -node.url.length);
      const bare = plainText(node) === node.url;
      if (lead || bare) trail.text = '';
      const children = bare ? [text(node.url)] : defuseText(plainText(node), trail);
      return [...(lead ? [text(lead)] : []), { type: 'link', url: node.url, children }];
    }
    case 'code':
      return [{ type: 'code', value: node.value, lang: LIVE_LANGUAGES.test(node.lang ?? '') ? null : node.lang }];
    case 'inlineCode':
      trail.text = '';
      return [{ type: 'inlineCode', value: node.value.replaceAll('\n', ' ') }];
    default:
      if ('children' in node) defuseChildren(node, trail);
      return [node];
  }
}

function defuseText(value: string, trail: Trail): PhrasingContent[] {
  // A character reference may have brought an invisible character back.
  const prose = defuseClosing(dropInvisible(value), trail.text);
  trail.text = `${trail.text}${prose} `.replace(/[\s:]+/g, ' ').slice(-20);
  return prose
    .split(LIVE_WORD)
    .map((part, index): PhrasingContent => (index % 2 ? { type: 'inlineCode', value: part.trim() } : text(part)))
    .filter((node) => plainText(node) !== '');
}

const text = (value: string): PhrasingContent => ({ type: 'text', value });

function plainText(node: Nodes): string {
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}
