import { fromMarkdown } from 'mdast-util-from-markdown';
import { localRemote } from '../../../src/git/local.ts';
import { openMirror } from '../../../src/git/mirror.ts';
import { tempFolder } from '../../support/folders.ts';

/** A mirror of the repository, with these commits fetched. */
export async function mirrorOf(root, ...commits) {
  const machine = { env: process.env, hiddenPaths: [] };
  const mirror = await openMirror({ path: tempFolder(), machine, remote: localRemote(root) });
  for (const commit of commits) await mirror.fetch(commit);
  return mirror;
}

export const numberedLines = (count, edits = {}) =>
  Array.from({ length: count }, (_, index) => `${edits[index + 1] ?? `line ${index + 1}`}\n`).join('');

/** What pressing "Commit suggestions" does: each comment's block takes the place of the lines that it is on. */
export function applySuggestions(text, comments) {
  const lines = text.replace(/\n$/, '').split('\n');
  for (const { line, startLine = line, body } of comments.toSorted((one, other) => other.line - one.line)) {
    const blocks = fromMarkdown(body).children.filter(({ lang }) => lang === 'suggestion');
    if (blocks.length !== 1) throw new Error(`Expected one suggestion in: ${body}`);
    const [{ value }] = blocks;
    lines.splice(startLine - 1, line - startLine + 1, ...(value === '' ? [] : value.split('\n')));
  }
  return lines.join('\n') + (text.endsWith('\n') ? '\n' : '');
}
