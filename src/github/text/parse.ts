import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

/** Parses as GitHub does, less the constructs in `without`. Undefined for text too tangled to parse in good time. */
export function parseMarkdown(markdown: string, without: string[] = []): Root | undefined {
  return fromMarkdown(markdown, {
    extensions: [gfm(), { disable: { null: without } }],
    // The one transform, a second search for bare links, makes nodes that have no position.
    mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
  });
}
