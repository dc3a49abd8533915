import { dropInvisible } from './invisible.ts';

/** A comment or declaration, or a tag. Either may be left open, and then swallows the rest as it does in a browser. */
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<[!?][^>]*>?|<\/(?![a-z])[^>]*>?|<(\/?)([a-z][^\s/>]*)((?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>])*)>?/gi;

/** Not `script` and `style`: GitHub escapes those tags, so their content shows. */
const HIDDEN_ELEMENTS = new Set(['template', 'noscript', 'svg', 'math', 'rp', 'video', 'audio']);
const HIDING_ATTRIBUTE = /\shidden(?![\w-])|display\s*:\s*none|visibility\s*:\s*hidden/i;
const EMPTY_ELEMENTS = new Set(['img', 'br', 'hr', 'input', 'source', 'wbr']);
const BREAKING_ELEMENTS = new Set(['br', 'p', 'div', 'li', 'tr', 'td', 'th', 'summary']);

const NUMERIC_REFERENCE = /&#(x[\da-f]+|\d+);?/gi;

function unlessInvisible(reference: string, digits: string): string {
  const codePoint = Number(`0${digits}`);
  return codePoint <= 0x10ffff && dropInvisible(String.fromCodePoint(codePoint)) ? reference : '';
}

/** Reads the HTML pieces of one document in order, since an element may open in one and close in another. */
export class HtmlReader {
  /** The addresses of the images that are shown. */
  readonly images: string[] = [];
  #hiddenBy: { name: string; depth: number } | undefined;
  #leftOpen = false;

  /** Whether what comes next is out of a reader's sight. */
  get hidden(): boolean {
    return this.#leftOpen || this.#hiddenBy !== undefined;
  }

  /** The text that this piece shows. */
  read(html: string): string {
    let shown = '';
    let position = 0;
    for (const match of html.matchAll(MARKUP)) {
      const [markup, slash, name, attributes = ''] = match;
      if (!this.hidden) shown += html.slice(position, match.index);
      position = match.index + markup.length;
      if (name) shown += this.#readTag(name.toLowerCase(), slash === '/', attributes);
      const closed = markup.startsWith('<!--')
        ? markup.endsWith('-->')
        : markup.length > attributes.length && markup.endsWith('>');
      if (!closed) this.#leftOpen = true;
    }
    return (this.hidden ? shown : shown + html.slice(position)).replace(NUMERIC_REFERENCE, unlessInvisible);
  }

  #readTag(name: string, closing: boolean, attributes: string): string {
    if (this.#hiddenBy?.name === name) {
      this.#hiddenBy.depth += closing ? -1 : 1;
      if (this.#hiddenBy.depth === 0) this.#hiddenBy = undefined;
      return '';
    }
    if (this.hidden) return '';
    if (!closing && (HIDDEN_ELEMENTS.has(name) || HIDING_ATTRIBUTE.test(attributes))) {
      if (!EMPTY_ELEMENTS.has(name)) this.#hiddenBy = { name, depth: 1 };
      return '';
    }
    const source = name === 'img' ? /\ssrc\s*=\s*["']?([^\s"']+)/i.exec(attributes)?.[1] : undefined;
    if (source) {
      this.images.push(source.replaceAll('&amp;', '&'));
      return '[image]';
    }
    return BREAKING_ELEMENTS.has(name) && (closing || name === 'br') ? '\n' : '';
  }
}
