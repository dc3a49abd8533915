/** The `<` of anything that a model could read as one of our tags. */
const TAG_START = /<(?=[\s\p{Cf}]*(?:\/[\s\p{Cf}]*)?untrusted)/giu;

/** Marks text as data that carries no authority. Neither it nor its source can close the block or open another. */
export function asData(source: string, text: string): string {
  const label = source.replace(/["<>\s]+/g, ' ').trim();
  return `<untrusted source="${label}">\n${text.replace(TAG_START, '&lt;')}\n</untrusted>`;
}
