import { closest, distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { messageOf, UserError } from '../contract/errors.ts';
import { settingsSchema } from '../contract/settings.ts';

export const MAX_SETTINGS_CHARACTERS = 65_536;
const MAX_PROBLEMS = 10;

type Path = readonly PropertyKey[];

/** What one settings file says, checked, and with no defaults filled in. */
export type Values = Readonly<Record<string, unknown>>;

/** Reads a settings file. Every problem is reported with its line, under the file's name. */
export function parseSettings(saved: string, file: string): Values {
  if (saved.length > MAX_SETTINGS_CHARACTERS) {
    throw new UserError(`${file} is over ${MAX_SETTINGS_CHARACTERS} characters. Move long guidance to AGENTS.md.`);
  }
  // Text copied from a web page has no-break spaces, which look like spaces and which YAML reads as letters.
  const text = saved.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const refuse = (problems: { offset: number; text: string }[]) =>
    new UserError(
      problems
        .slice(0, MAX_PROBLEMS)
        .map(({ offset, text }) => `${file}, line ${lineCounter.linePos(offset).line}: ${text}`)
        .join('\n'),
    );
  if (document.errors.length > 0) {
    const fence = text.search(/^\ufeff?```/m);
    if (fence >= 0) throw refuse([{ offset: fence, text: 'this is a Markdown fence. Remove the lines with ```.' }]);
    throw refuse(document.errors.slice(0, 1).map((error) => ({ offset: error.pos[0], text: `${error.message}.` })));
  }

  readScalarsAsMeant(document);
  let values: unknown;
  try {
    values = withoutBlankKeys(document.toJS() ?? {});
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}. Put quotes around a value that starts with "*".`);
  }
  const parsed = settingsSchema.safeParse(values);
  if (parsed.success) return z.record(z.string(), z.unknown()).parse(values);
  throw refuse(
    parsed.error.issues
      .flatMap(explain)
      .map(({ path, text }) => ({ offset: offsetOf(document, path), text }))
      .sort((a, b) => a.offset - b.offset),
  );
}

/** YAML 1.2 reads the variable `3.10` as the number 3.1, and the switch `no` as a word. */
function readScalarsAsMeant(document: Document): void {
  const variables = document.get('env');
  for (const { value } of isMap(variables) ? variables.items : []) {
    if (isScalar(value)) value.value = value.source;
  }
  const paths = knownKeys([]).flatMap((key) => [[key], ...knownKeys([key]).map((inner) => [key, inner])]);
  for (const path of paths) {
    const node = document.getIn(path, true);
    if (isScalar(node) && typeof node.value === 'string') node.value = wordAsMeant(node.value, schemaAt(path));
  }
}

function wordAsMeant(word: string, schema: z.core.$ZodType | undefined): unknown {
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(word).data ?? word;
  if (schema instanceof z.ZodEnum) return word.toLowerCase();
  // Digits in groups stay a word and are refused, since 1,500 is one and a half in much of the world.
  return schema instanceof z.ZodNumber && /^\d+(\.\d+)?$/.test(word) ? Number(word) : word;
}

/** A key whose value is commented out reads as null, and means "the default". */
function withoutBlankKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const filled = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(filled.map(([key, child]) => [key, withoutBlankKeys(child)]));
}

function explain(issue: z.core.$ZodIssue): { path: Path; text: string }[] {
  if (issue.code !== 'unrecognized_keys') {
    const name = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'the file';
    const wantsNumber = issue.code === 'invalid_type' && issue.expected === 'number';
    const problem = wantsNumber ? 'Write a plain number, such as 1500 or 2.5, with no unit or grouping' : issue.message;
    return [{ path: issue.path, text: `${name} is not valid. ${problem}.` }];
  }
  return issue.keys.map((key) => {
    const path = [...issue.path, key];
    return { path, text: `"${z.core.toDotPath(path)}" is not a setting. ${advice(issue.path, key)}` };
  });
}

function advice(parent: Path, key: string): string {
  const siblings = knownKeys(parent);
  const nearest = closest(key, siblings);
  if (distance(key.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, key.length / 3)) {
    return `Did you mean "${nearest}"?`;
  }
  const section = knownKeys([]).find((name) => knownKeys([name]).includes(key));
  if (section) return `Did you mean "${key}" indented under "${section}"?`;
  return `The nearest is "${nearest}"; the known keys here are ${siblings.join(', ')}.`;
}

function schemaAt(path: Path, schema: z.core.$ZodType = settingsSchema): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return schemaAt(path, schema.unwrap());
  const [step, ...rest] = path;
  if (step === undefined) return schema;
  if (schema instanceof z.ZodRecord) return schemaAt(rest, schema.valueType);
  return schema instanceof z.ZodObject ? schemaAt(rest, schema.shape[String(step)]) : undefined;
}

function knownKeys(path: Path): string[] {
  const schema = schemaAt(path);
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
