import { loadTokenizer } from '../model/tokens.ts';
import { disarm } from './clean.ts';
import { fit, render, shorten } from './excerpt.ts';
import { findingsIn } from './findings.ts';
import { type LogSource, type NumberedLine, readLines } from './lines.ts';
import { rank } from './rank.ts';
import { type Entry, Scanner } from './scan.ts';

/** An entry costs about this many bytes besides its text. */
const ENTRY_BYTES = 200;
const MIN_BYTES = 4_000_000;
const BYTES_A_TOKEN = 200;

export interface DistilOptions {
  /** The excerpt never takes more o200k tokens than this. */
  tokens: number;
  /** False leaves out the `L12-20:` header of each block, for output that nobody can page through. */
  lineNumbers?: boolean;
  /** Takes three bytes for a token, which spares loading the tokenizer. */
  roughly?: boolean;
}

/** No text here holds a control character or a live workflow command. Secrets are for the caller to redact. */
export interface Distilled {
  /** Blocks of cleaned lines in log order. Empty for an empty log. */
  excerpt: string;
  totalLines: number;
  /** The few lines that say best what failed, strongest first. They do not depend on the budget. */
  keyLines: NumberedLine[];
  /** The lines that name what failed, in the most specific form that the log has. `fingerprint` reads them. */
  failures: string[];
  /** The CI system's statement that the step failed. */
  exit?: NumberedLine;
}

/** Longer text is not worth counting to see whether it fits whole. */
const MAX_CHARACTERS_A_TOKEN = 6;

async function excerptOf(entries: Entry[], first: Entry[], { tokens, lineNumbers = true, roughly }: DistilOptions) {
  const characters = entries.reduce((sum, { text }) => sum + text.length, 0);
  const mayFit = characters <= tokens * MAX_CHARACTERS_A_TOKEN;
  const whole = mayFit ? render(entries, { lineNumbers, wholeLines: true }) : undefined;
  // No token is shorter than a byte.
  if (whole !== undefined && Buffer.byteLength(whole) <= tokens) return whole;

  const order = [...new Set([...first.map((entry) => entries.indexOf(entry)), ...rank(entries)])];
  const tokenizer = roughly
    ? { count: (text: string) => Math.ceil(Buffer.byteLength(text) / 3) }
    : await loadTokenizer();
  // The count is exact except within a thousand characters with no space, where it may be a token short.
  const count = (text: string) => tokenizer.count(text) + (text.match(/[^ ]{500}/g)?.length ?? 0);
  if (whole !== undefined && count(whole) <= tokens) return whole;
  return fit(entries, order, { lineNumbers, wholeLines: false }, { tokens, count });
}

const quote = ({ number, text }: Entry): NumberedLine => ({ number, text: disarm(shorten(text)).trim() });

/** Cuts a CI log or a test run's output down to the lines that explain its result. */
export async function distil(source: LogSource, options: DistilOptions): Promise<Distilled> {
  const scanner = new Scanner();
  const shortlist = new Shortlist(options.tokens);
  let totalLines = 0;
  for await (const batch of readLines(source)) {
    totalLines += batch.length;
    for (const line of batch) {
      const entry = scanner.read(line);
      if (entry) shortlist.add(entry);
    }
  }
  const { command, exit, keyLines, failures } = findingsIn(shortlist.entries);
  const first = [...keyLines.slice(0, 2), exit, command].filter((entry) => entry !== undefined);
  return {
    excerpt: await excerptOf(shortlist.entries, first, options),
    totalLines,
    keyLines: keyLines.map(quote),
    failures: failures.map((entry) => quote(entry).text),
    ...(exit && { exit: quote(exit) }),
  };
}

const sizeOf = (entry: Entry) => ENTRY_BYTES + entry.text.length;

/** The entries that may yet reach the excerpt. When it is full it keeps a quarter, so memory is flat and time linear. */
class Shortlist {
  entries: Entry[] = [];
  #size = 0;
  readonly #capacity: number;

  constructor(tokens: number) {
    this.#capacity = Math.max(MIN_BYTES, tokens * BYTES_A_TOKEN);
  }

  add(entry: Entry) {
    this.entries.push(entry);
    this.#size += sizeOf(entry);
    if (this.#size > this.#capacity) this.#thin();
  }

  #thin() {
    const { entries } = this;
    const kept = new Set<Entry>();
    this.#size = 0;
    const keep = (indexes: number[], share: number) => {
      for (const index of indexes) {
        const entry = entries[index] as Entry;
        if (this.#size > this.#capacity * share) return;
        if (!kept.has(entry)) this.#size += sizeOf(entry);
        kept.add(entry);
      }
    };
    // The next line may be the failure that these lead up to.
    keep([...entries.keys()].reverse(), 0.05);
    keep(rank(entries), 0.25);
    this.entries = entries.filter((entry) => kept.has(entry));
  }
}
