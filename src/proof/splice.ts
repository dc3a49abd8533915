export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A splice within another is dropped. */
export function splice(source: string, splices: readonly Splice[]): string {
  let [result, position] = ['', 0];
  for (const { start, end, text } of splices.toSorted((one, other) => one.start - other.start || other.end - one.end)) {
    if (start < position) continue;
    result += source.slice(position, start) + text;
    position = end;
  }
  return result + source.slice(position);
}
