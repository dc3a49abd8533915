import { closest } from 'fastest-levenshtein';

const plainPunctuation = (line: string) =>
  line
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/\s+/g, ' ');

const loosest = (line: string) => plainPunctuation(line.trim().normalize());

/** Each forgives more than the one before, and is tried only when that one finds nothing. */
const READINGS = [(line: string) => line, (line: string) => line.trimEnd(), (line: string) => line.trim(), loosest];

/** A line that occurs more often than this says nothing of where a hunk belongs. */
const TELLING_OCCURRENCES = 50;
const COMPARED_CHARACTERS = 120;

export const readAlike = (a: string, b: string): boolean => loosest(a) === loosest(b);

/** Finds runs of lines in one file. All positions count from 0. */
export class LineSearch {
  readonly #lines: readonly string[];
  readonly #indexes = new Map<(line: string) => string, { lines: string[]; places: Map<string, number[]> }>();

  constructor(lines: readonly string[]) {
    this.#lines = lines;
  }

  /** Every start at or after `from`, under the strictest reading that finds any. */
  find(wanted: readonly string[], from: number): number[] {
    for (const reading of READINGS) {
      const { lines, places } = this.#index(reading);
      const keys = wanted.map(reading);
      const occurrences = keys.map((key, offset) => ({ offset, at: places.get(key) ?? [] }));
      const rarest = occurrences.reduce((best, next) => (next.at.length < best.at.length ? next : best));
      const starts = rarest.at
        .map((place) => place - rarest.offset)
        .filter((start) => start >= from && keys.every((key, offset) => lines[start + offset] === key));
      if (starts.length > 0) return starts;
    }
    return [];
  }

  /** An anchor is often only the start of its line, such as `class Queue`. */
  findAnchor(anchor: string, from: number): number | undefined {
    const place =
      this.find([anchor], from)[0] ?? this.#lines.findIndex((line, at) => at >= from && line.includes(anchor));
    return place < 0 ? undefined : place;
  }

  /** Where lines that are not there were most likely meant to start. */
  nearest(wanted: readonly string[]): number {
    const { places } = this.#index(loosest);
    const keys = wanted.map(loosest);
    const votes = new Map<number, number>();
    for (const [offset, key] of keys.entries()) {
      const at = places.get(key) ?? [];
      if (key === '' || at.length > TELLING_OCCURRENCES) continue;
      for (const place of at) votes.set(place - offset, (votes.get(place - offset) ?? 0) + key.length / at.length);
    }
    const [winner] = [...votes].sort(([, a], [, b]) => b - a);
    if (winner) return winner[0];

    const longest = keys.reduce((best, key) => (key.length > best.length ? key : best));
    const starts = this.#index(loosest).lines.map((line) => line.slice(0, COMPARED_CHARACTERS));
    return starts.indexOf(closest(longest.slice(0, COMPARED_CHARACTERS), starts)) - keys.indexOf(longest);
  }

  #index(reading: (line: string) => string) {
    let index = this.#indexes.get(reading);
    if (!index) {
      const lines = this.#lines.map(reading);
      index = { lines, places: Map.groupBy(lines.keys(), (place) => lines[place] ?? '') };
      this.#indexes.set(reading, index);
    }
    return index;
  }
}
