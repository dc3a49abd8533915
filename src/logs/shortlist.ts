import { rank } from './rank.ts';
import type { Entry } from './scan.ts';

/** An entry costs about this many bytes besides its text. */
const ENTRY_BYTES = 200;
const MIN_BYTES = 4_000_000;
const BYTES_A_TOKEN = 200;

const sizeOf = (entry: Entry) => ENTRY_BYTES + entry.text.length;

/** The entries that may yet reach the excerpt. When it is full it keeps a quarter, so memory is flat and time linear. */
export class Shortlist {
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
