import { disarm } from './clean.ts';
import type { Entry } from './scan.ts';

export interface Layout {
  lineNumbers: boolean;
  /** False shortens long lines in the middle. */
  wholeLines: boolean;
}

/** Up to this many blank lines stay inside a block, so that its lines can be counted from its header. */
const MAX_BLANKS = 2;
const HEADER_TOKENS = 6;
const TOKENS_A_LINE = 20;
/** Once this many lines in a row have not fitted, the budget counts as spent. */
const MAX_SKIPPED_LINES = 20;

const follows = (entry: Entry, previous: Entry) =>
  entry.position === previous.position + 1 && entry.blanksBefore <= MAX_BLANKS;

/** Punctuation and padding cost few tokens and say little, so the start that is kept is measured without them. */
const LINE_START = /^(?:[^\p{L}\p{N}]*[\p{L}\p{N}]){170}/u;
const MAX_START = 500;
const LINE_END = 50;

export function shorten(text: string): string {
  const start = LINE_START.exec(text.slice(0, MAX_START))?.[0].length ?? MAX_START;
  if (text.length <= start + LINE_END * 1.5) return text;
  return `${text.slice(0, start)} … ${text.slice(-LINE_END)}`.toWellFormed();
}

function show({ text, repeats }: Entry, { wholeLines }: Layout): string {
  const shown = disarm(wholeLines ? text : shorten(text));
  return repeats > 1 ? `${shown} [×${repeats}]` : shown;
}

export function render(entries: readonly Entry[], layout: Layout): string {
  const { lineNumbers } = layout;
  const blocks: { first: Entry; last: Entry; text: string }[] = [];
  for (const entry of entries) {
    const block = blocks.at(-1);
    if (block && (lineNumbers ? follows(entry, block.last) : entry.position === block.last.position + 1)) {
      block.text += '\n'.repeat(1 + Math.min(entry.blanksBefore, MAX_BLANKS)) + show(entry, layout);
      block.last = entry;
    } else blocks.push({ first: entry, last: entry, text: show(entry, layout) });
  }
  return blocks
    .map(({ first, last, text }) => {
      if (!lineNumbers) return first.position === 0 ? text : `…\n${text}`;
      return `L${first.number}${last.lastNumber > first.number ? `-${last.lastNumber}` : ''}:\n${text}`;
    })
    .join('\n');
}

/** Takes entries in the order given, as indexes, for as long as their excerpt stays within the budget. */
export function fit(
  entries: readonly Entry[],
  order: readonly number[],
  layout: Layout,
  budget: { tokens: number; count: (text: string) => number },
): string {
  const header = layout.lineNumbers ? HEADER_TOKENS : 2;
  const chosen = new Set<number>();
  const joins = (before: number, after: number) => Number(follows(entries[after] as Entry, entries[before] as Entry));
  let left = budget.tokens;
  let misfits = 0;
  for (const index of order) {
    const neighbours =
      (chosen.has(index - 1) ? joins(index - 1, index) : 0) + (chosen.has(index + 1) ? joins(index, index + 1) : 0);
    const cost = budget.count(`${show(entries[index] as Entry, layout)}\n`) + header * (1 - neighbours);
    if (cost <= left) {
      chosen.add(index);
      left -= cost;
      misfits = 0;
    } else if (++misfits > MAX_SKIPPED_LINES) break;
  }
  // Tokens can merge across lines, so only a count of the whole is exact.
  for (const kept = [...chosen]; kept.length > 0; ) {
    const inLogOrder = kept.toSorted((a, b) => a - b).map((index) => entries[index] as Entry);
    const excerpt = render(inLogOrder, layout);
    const excess = budget.count(excerpt) - budget.tokens;
    if (excess <= 0) return excerpt;
    kept.splice(-Math.ceil(excess / TOKENS_A_LINE));
  }
  return '';
}
