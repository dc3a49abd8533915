export type LogSource = string | AsyncIterable<Uint8Array | string>;

export interface NumberedLine {
  /** Counted from 1, over lines that end in a line feed. */
  number: number;
  text: string;
}

/** Of a longer line, this many bytes are kept from each end. */
const END_BYTES = 2048;
const LINE_FEED = 0x0a;
const SLICE = 65_536;

/** A line that arrives in pieces, of which only the two ends are held. */
class PendingLine {
  readonly #bytes = Buffer.alloc(2 * END_BYTES);
  length = 0;

  add(piece: Buffer) {
    const copied = piece.copy(this.#bytes, Math.min(this.length, this.#bytes.length));
    const overflow = piece.subarray(Math.max(copied, piece.length - END_BYTES));
    this.#bytes.copyWithin(END_BYTES, END_BYTES + overflow.length);
    overflow.copy(this.#bytes, this.#bytes.length - overflow.length);
    this.length += piece.length;
  }

  take(): string {
    const { length } = this;
    this.length = 0;
    if (length <= this.#bytes.length) return this.#bytes.toString('utf8', 0, length);
    return `${this.#bytes.toString('utf8', 0, END_BYTES)} … ${this.#bytes.toString('utf8', END_BYTES)}`;
  }
}

async function* slices(source: LogSource): AsyncGenerator<Buffer> {
  for await (const chunk of typeof source === 'string' ? [source] : source) {
    const bytes =
      typeof chunk === 'string' ? Buffer.from(chunk) : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let start = 0; start < bytes.length; start += SLICE) yield bytes.subarray(start, start + SLICE);
  }
}

/**
 * Splits a log into raw lines, in batches because a promise for each line would cost more than the line.
 * Each line is decoded by itself: a substring would keep its whole chunk alive.
 */
export async function* readLines(source: LogSource): AsyncGenerator<NumberedLine[]> {
  const pending = new PendingLine();
  let number = 0;
  for await (const bytes of slices(source)) {
    const batch: NumberedLine[] = [];
    let start = 0;
    for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
      const whole = pending.length === 0 && end - start <= 2 * END_BYTES;
      if (!whole) pending.add(bytes.subarray(start, end));
      batch.push({ number: ++number, text: whole ? bytes.toString('utf8', start, end) : pending.take() });
      start = end + 1;
    }
    pending.add(bytes.subarray(start));
    yield batch;
  }
  if (pending.length > 0) yield [{ number: number + 1, text: pending.take() }];
}
