import { loadTokenizer } from '../model/tokens.ts';
import { clip, disarm } from './clean.ts';
import { fit, render } from './excerpt.ts';
import { Signal } from './forms.ts';
import { type LogSource, type NumberedLine, readLines } from './lines.ts';
import { rank } from './rank.ts';
import { type Entry, Scanner } from './scan.ts';

export interface DistilOptions {
  /** The excerpt never takes more o200k tokens than this. */
  tokens: number;
  /** False leaves out the `L12-20:` header of each block, for output that nobody can page through. */
  lineNumbers?: boolean;
}

export interface Distilled {
  /** Blocks of cleaned lines in log order. Empty for an empty log. */
  excerpt: string;
  totalLines: number;
  /** The few lines that say best what failed, strongest first. */
  keyLines: NumberedLine[];
  /** Every line that names a failure, in the most specific kind that the log has. `fingerprint` reads them. */
  failures: string[];
  /** The CI system's statement that the step failed. */
  exit?: NumberedLine;
}

const KEY_LINES = 5;
const WIDTH = 300;

/** Cuts a CI log or a test run's output down to the lines that explain its result. */
export async function distil(source: LogSource, { tokens, lineNumbers = true }: DistilOptions): Promise<Distilled> {
  const scanner = new Scanner();
  const entries: Entry[] = [];
  let totalLines = 0;
  for await (const batch of readLines(source)) {
    totalLines += batch.length;
    for (const line of batch) {
      const entry = scanner.read(line);
      if (entry) entries.push(entry);
    }
  }
  const values = rank(entries);
  const order = [...entries.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0));
  const keyLines = order
    .map((index) => entries[index] as Entry)
    .filter(({ signal }) => signal >= Signal.error)
    .slice(0, KEY_LINES)
    .map(({ number, text }) => ({ number, text: clip(disarm(text), WIDTH) }));
  const whole = render(entries, { lineNumbers, width: Infinity });
  // No token is shorter than a byte.
  if (Buffer.byteLength(whole) <= tokens)
    return { excerpt: whole, totalLines, keyLines, failures: keyLines.map(({ text }) => text) };
  const { count } = await loadTokenizer();
  return {
    excerpt: fit(entries, order, { lineNumbers, width: WIDTH }, { tokens, count }),
    totalLines,
    keyLines,
    failures: keyLines.map(({ text }) => text),
  };
}
