/** `DB_PASSWORD=value` and `"apiKey": "value"`, but not a parser's `Unexpected token: value`. */
const NAMED_SECRET =
  /(?:(?:secret|token|passw(?:or)?d|(?:api|access|private)[_-]?key)(?:=|["']: ?)|(?:_secret|_token|passw(?:or)?d|_key): )["']?([^\s"'&;,*]{8,500})/gi;

/** Values that a log labels as secret. GitHub masks only those that it issued or stores, and they have no known shape. */
export const secretsIn = (text: string): string[] =>
  [...text.matchAll(NAMED_SECRET)].flatMap(([, value = '']) => (/^[\p{L}_.:-]+$|[()$<]/u.test(value) ? [] : [value]));
