import type { Mirror } from '../../git/mirror.ts';
import { codeBlock } from '../../github/text/format.ts';
import { dropInvisible } from '../../github/text/invisible.ts';
import { readChange } from '../../proof/change.ts';
import { applyHunks, type Hunk, parseDiff, splitLines } from '../../proof/hunks.ts';
import { type Anchor, isAnchored, type PullDiff } from './pull-diff.ts';

const MAX_SUGGESTION_LENGTH = 10_000;

export interface Suggestion extends Anchor {
  /** Whole lines, in place of the anchor's. Empty text deletes them. */
  text: string;
}

export interface Suggested {
  /** No two overlap, so they can be applied in one batch. */
  suggestions: Suggestion[];
  /** False when applying them all gives less than the whole change. */
  complete: boolean;
}

export const suggestionBlock = (text: string): string => codeBlock(text, 'suggestion');

export const asWholeLines = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

const isBlank = (text: string) => text !== '' && text.trim() === '';

/** Markdown keeps neither line endings nor undecodable bytes, and a reader cannot vet what is invisible. */
const survivesPosting = (text: string) => !/[\r\uFFFD]/.test(text) && dropInvisible(text) === text;

/** Whether a suggestion block puts exactly `text` in place of `original`. A blank one could pass for a deletion. */
export const canSuggest = (original: string, text: string): boolean =>
  text.length <= MAX_SUGGESTION_LENGTH && !isBlank(text) && survivesPosting(original) && survivesPosting(text);

/** The lines that an edit takes out and puts in, 0-based, without their ends. */
interface Span {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

function spanOf({ oldStart, oldLines, newStart, newLines }: Hunk): Span {
  const from = oldLines === 0 ? oldStart : oldStart - 1;
  const newFrom = newLines === 0 ? newStart : newStart - 1;
  return { from, to: from + oldLines, newFrom, newTo: newFrom + newLines };
}

/** Turns edits to one file of a pull request, as hunks with no context, into suggestions. */
export function suggestEdits(diff: PullDiff, path: string, text: string, hunks: readonly Hunk[]): Suggested {
  const edited = applyHunks(text, hunks);
  const [lines, newLines] = [splitLines(text), splitLines(edited)];
  const textOf = ({ newFrom, newTo }: Span) => newLines.slice(newFrom, newTo).join('');
  const anchorOf = ({ from, to }: Span) => ({ path, startLine: from + 1, line: to });

  /** An insertion has no line of its own to stand on, and blank lines need company. */
  function withNeighbour(span: Span): Span {
    if (span.from < span.to && !isBlank(textOf(span))) return span;
    const above = { ...span, from: span.from - 1, newFrom: span.newFrom - 1 };
    const below = { ...span, to: span.to + 1, newTo: span.newTo + 1 };
    return [above, below].find((wider) => isAnchored(diff, anchorOf(wider)) && !isBlank(textOf(wider))) ?? span;
  }

  const spans: Span[] = [];
  for (const span of hunks.map(spanOf).map(withNeighbour)) {
    const last = spans.at(-1);
    if (last && span.from < last.to) Object.assign(last, { to: span.to, newTo: span.newTo });
    else spans.push(span);
  }

  const keepsEnding = ({ to }: Span) => to < lines.length || text.endsWith('\n') === edited.endsWith('\n');
  const suggestions = spans
    .filter((span) => isAnchored(diff, anchorOf(span)) && keepsEnding(span))
    .filter((span) => canSuggest(lines.slice(span.from, span.to).join(''), textOf(span)))
    .map((span) => ({ ...anchorOf(span), text: asWholeLines(textOf(span)) }));
  return { suggestions, complete: suggestions.length === spans.length };
}

/** As much of the change from the pull request's head to `tree` as suggestions can carry. */
export async function suggestChange(mirror: Mirror, diff: PullDiff, tree: string): Promise<Suggested> {
  const [{ files }, edits] = await Promise.all([
    readChange(mirror, diff.head, tree),
    mirror.diff(diff.head, tree, { context: 0 }),
  ]);
  const hunksByPath = new Map(parseDiff(edits.text, edits).map(({ newPath, hunks }) => [newPath, hunks]));
  const results = files.map(({ status, path, before, after, oldText, newText }): Suggested => {
    const isEdit = status === 'modified' && before?.mode === after?.mode && after?.mode.startsWith('100');
    const hunks = hunksByPath.get(path);
    if (!isEdit || edits.truncated || !hunks || oldText === undefined || newText === undefined) {
      return { suggestions: [], complete: false };
    }
    return suggestEdits(diff, path, oldText, hunks);
  });
  return {
    suggestions: results.flatMap(({ suggestions }) => suggestions),
    complete: results.every(({ complete }) => complete),
  };
}
