const MAX_QUOTED = 120;

/** Puts a name from the repository into a sentence: short, on one line, and unable to end its own quotes. */
export function quoted(text: string): string {
  const line = text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('`', "'")
    .trim();
  return `\`${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED).toWellFormed()}…` : line}\``;
}

export function quotedList(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map(quoted).join(', ');
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

export const placeOf = ({ path, line, endLine }: { path: string; line?: number; endLine?: number }): string =>
  [path, line && `:${line}`, endLine && endLine !== line && `-${endLine}`].filter(Boolean).join('');

export const labelOf = ({ file, name }: { file?: string | undefined; name: string }): string =>
  [file, name].filter(Boolean).join(' > ') || 'a test file';
