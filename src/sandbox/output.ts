import type { Output } from './types.ts';

/** What is held of an output, with a line where its middle was left out. */
export function textOf({ head, tail, bytes, path }: Output): string {
  return tail === '' ? head : `${head}\n[the middle of ${bytes} bytes is left out; see ${path}]\n${tail}`;
}

export function bothEnds(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters / 2)}\n[…]\n${text.slice(-characters / 2)}`.toWellFormed();
}
