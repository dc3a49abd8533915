// `=` is left out: as a first word, `a=b` would set a variable.
const NEEDS_NO_QUOTES = /^[\w@%+:,./-]+$/;

/** One word that a POSIX shell reads back unchanged. */
export const shellQuote = (word: string): string =>
  NEEDS_NO_QUOTES.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const shellJoin = (words: readonly string[]): string => words.map(shellQuote).join(' ');
