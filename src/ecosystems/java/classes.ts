import { posix } from 'node:path';
import type { TestTarget } from '../types.ts';

/** The full name of the class in a test file. */
export function className({ path, text }: TestTarget): string {
  const packageName = /^[ \t]*package\s+([\w.]+)/m.exec(text)?.[1];
  return [packageName ?? [], posix.parse(path).name].flat().join('.');
}
