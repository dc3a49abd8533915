// biome-ignore-all lint/suspicious/noControlCharactersInRegex: removing them is this file's job

/** What is left of UTF-16, in which Windows PowerShell saves output, when it is read as UTF-8. */
const WIDE_TEXT = /^\uFFFD\uFFFD|\0/g;
/** The runner's timestamp, after the job and step columns that `gh run view --log` adds. */
const TIMESTAMP = /^\uFEFF?(?:[^\t]*\t[^\t]*\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
/** Colour and cursor sequences (some logs spell the escape as `^[`), titles and links, and character set switches. */
const ESCAPE = /(?:\x1b|\^\[)\[[0-9;:?]*[A-Za-z]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][A-Z0-9]|\x1b[=>78]/g;
const FOLD_MARKER = /travis_(?:fold|time):(?:start|end):\S*|section_(?:start|end):\d+:\S*/g;
const INVISIBLE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\uFEFF]/g;

/** The text that a terminal would be left showing for one raw line. */
export function cleanLine(raw: string): string {
  const text = raw.replace(WIDE_TEXT, '').replace(TIMESTAMP, '').replace(ESCAPE, '').trimEnd();
  return text
    .slice(text.lastIndexOf('\r') + 1)
    .replace(FOLD_MARKER, '')
    .replace(INVISIBLE, '')
    .trimEnd();
}

/** Respells workflow commands, which a runner would obey if the line were printed in a job. */
export function disarm(text: string): string {
  return text
    .replace(/^##\[(?:group|endgroup|command|section)\]/, '')
    .replace(/^##(?=\[\w+\])/, '')
    .replace(/(?<!#)#{2,}\[/g, '#[')
    .replace(/^(\s*):(?=:.*::)/, '$1: ');
}

/** Shortens a long line in the middle: its start says what it is, and its end often says what went wrong. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 5);
  return `${text.slice(0, length - tail - 3)} … ${text.slice(text.length - tail)}`.toWellFormed();
}
