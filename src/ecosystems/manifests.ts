import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';

// A broken manifest reads as an empty one, and a broken field as an absent one. The package manager has the better
// words for what is wrong, and says them when setup runs.

export const textField = z.string().optional().catch(undefined);
export const listField = z.array(z.string()).catch([]);
export const tableField = z.record(z.string(), z.unknown()).catch({});

function reader(parse: (text: string) => unknown) {
  return <Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> => {
    try {
      return schema.parse(parse(text));
    } catch {
      return schema.parse({});
    }
  };
}

export const readJson = reader(JSON.parse);
export const readToml = reader(parseToml);
export const readYaml = reader((text) => parseYaml(text, { logLevel: 'error' }));

/** The value at a dotted path, such as `tool.pytest`. */
export const valueAt = (document: unknown, path: string): unknown =>
  path.split('.').reduce((value, key) => tableField.parse(value)[key], document);

export const inToml = (path: string) => (text: string) => valueAt(readToml(tableField, text), path);
export const firstWord = (text: string) => /^[ \t]*([^\s#]+)/m.exec(text)?.[1];
export const atLeast = (version: unknown) => (typeof version === 'string' ? `>=${version}` : undefined);

/** The values that a document has at these paths, as text that its layout does not change. */
export function definitionsAt(document: unknown, paths: readonly string[]): Record<string, string> {
  const sortKeys = (_key: string, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const present = paths.filter((path) => valueAt(document, path) !== undefined);
  return Object.fromEntries(present.map((path) => [path, JSON.stringify(valueAt(document, path), sortKeys)]));
}

/** A file that decides what a check does from its first line to its last. */
export const wholeFile = (text: string): Record<string, string> => ({ contents: text.trim() });

/** The first group of each match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
