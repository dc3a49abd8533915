import { cleanLine, clip, disarm } from './clean.ts';
import { type LogSource, type NumberedLine, readLines } from './lines.ts';

export interface Passage {
  /** One `12: text` row a line. In a search, context rows read `11- text`, and `--` marks a gap. */
  text: string;
  totalLines: number;
  /** The line from which to ask again, when there was more than one answer holds. */
  nextLine?: number;
}

export interface SearchOptions {
  /** Text to find in any letter case. `*` stands for any text and `|` separates alternatives; `\` makes either plain. */
  query: string;
  /** Lines to show on each side of a match. */
  context?: number;
  from?: number;
  maxCharacters?: number;
}

const MAX_CHARACTERS = 12_000;
const MAX_CONTEXT = 20;
const WIDTH = 500;

class Rows {
  readonly #rows: string[] = [];
  #room: number;
  #last: number | undefined;
  #nextLine: number | undefined;

  constructor(characters: number) {
    this.#room = characters;
  }

  get full() {
    return this.#nextLine !== undefined;
  }

  /** Adds all of the lines or none. The first addition always fits, so that paging always advances. */
  add(lines: (NumberedLine & { mark: string })[], resumeAt: number) {
    if (this.full) return;
    const rows = lines.map(({ number, mark, text }) => `${number}${mark} ${disarm(text)}`.trimEnd());
    if (this.#last !== undefined && lines[0]?.number !== this.#last + 1) rows.unshift('--');
    this.#room -= rows.join('\n').length + 1;
    if (this.#room < 0 && this.#last !== undefined) this.#nextLine = resumeAt;
    else this.#rows.push(...rows);
    this.#last = lines.at(-1)?.number;
  }

  passage(totalLines: number): Passage {
    return { text: this.#rows.join('\n'), totalLines, ...(this.full && { nextLine: this.#nextLine }) };
  }
}

/** Shows `count` lines from the line numbered `from`, or as many of them as fit. */
export async function pageLog(
  source: LogSource,
  { from, count, maxCharacters = MAX_CHARACTERS }: { from: number; count: number; maxCharacters?: number },
): Promise<Passage> {
  const rows = new Rows(maxCharacters);
  let totalLines = 0;
  for await (const batch of readLines(source)) {
    totalLines += batch.length;
    for (const { number, text } of batch) {
      if (number < from || number >= from + count || rows.full) continue;
      rows.add([{ number, mark: ':', text: cleanLine(text) }], number);
    }
  }
  return rows.passage(totalLines);
}

/** Gives where a line matches, or -1. Unlike a regular expression, no query can make it backtrack. */
function finder(query: string): (text: string) => number {
  const alternatives = query
    .toLowerCase()
    .split(/(?<!\\)\|/)
    .map((alternative) => alternative.split(/\.?(?<!\\)\*/).map((part) => part.replace(/\\([*|])/g, '$1')))
    .filter((parts) => parts.some(Boolean));
  const find = (text: string, parts: string[]) => {
    let end = 0;
    for (const part of parts) {
      const start = text.indexOf(part, end);
      if (start < 0) return -1;
      end = start + part.length;
    }
    return end;
  };
  return (text) => {
    const lower = text.toLowerCase();
    return alternatives.map((parts) => find(lower, parts)).find((end) => end >= 0) ?? -1;
  };
}

const around = (text: string, index: number) =>
  text.length <= WIDTH || index < WIDTH / 2 ? clip(text, WIDTH) : clip(`… ${text.slice(index - WIDTH / 2)}`, WIDTH);

/** Finds lines, from the line numbered `from` on. `matches` counts those that did not fit as well. */
export async function searchLog(
  source: LogSource,
  { query, context = 2, from = 1, maxCharacters = MAX_CHARACTERS }: SearchOptions,
): Promise<Passage & { matches: number }> {
  const find = finder(query);
  const reach = Math.min(context, MAX_CONTEXT);
  const rows = new Rows(maxCharacters);
  const asContext = ({ number, text }: NumberedLine) => ({ number, mark: '-', text: clip(text, WIDTH) });
  const before: NumberedLine[] = [];
  let shownUntil = 0;
  let matches = 0;
  let totalLines = 0;
  for await (const batch of readLines(source)) {
    totalLines += batch.length;
    for (const { number, text: raw } of batch) {
      if (number < from - reach) continue;
      const text = cleanLine(raw);
      const index = number < from ? -1 : find(text);
      if (index >= 0) {
        matches++;
        shownUntil = number + reach;
        const match = { number, mark: ':', text: around(text, index).toWellFormed() };
        rows.add([...before.splice(0).map(asContext), match], number);
      } else if (number <= shownUntil) rows.add([asContext({ number, text })], number);
      else if (before.push({ number, text }) > reach) before.shift();
    }
  }
  return { ...rows.passage(totalLines), matches };
}
