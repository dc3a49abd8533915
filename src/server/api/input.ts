import type { IncomingMessage } from 'node:http';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { messageOf } from '../../contract/errors.ts';
import { Problem, readBody } from '../http/route.ts';

const MAX_BODY_BYTES = 2 ** 20;
/** Whatever walks a value, such as `JSON.stringify`, runs out of stack some thousand levels down. */
const MAX_DEPTH = 100;
const MAX_ERRORS = 20;
const MAX_FIELD_LENGTH = 100;

export const invalid = (field: string, message: string, status = 400): Problem =>
  new Problem(status, message, { errors: [{ field, message }] });

/** A header's name has dashes, which a dotted path would quote. */
const fieldAt = (path: PropertyKey[]): string => (path.length > 1 ? z.core.toDotPath(path) : String(path[0] ?? 'body'));

/** Refuses with every field that is wrong. */
export function parseInput<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(input, { error: (issue) => (issue.input === undefined ? 'is required' : undefined) });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues
    .flatMap((issue) => {
      if (issue.code !== 'unrecognized_keys') {
        return { field: fieldAt(issue.path), message: issue.message };
      }
      return issue.keys.slice(0, MAX_ERRORS).map((key) => {
        const field = key.slice(0, MAX_FIELD_LENGTH);
        return { field, message: `is unknown; the nearest field is ${closest(field, Object.keys(schema.shape))}` };
      });
    })
    .slice(0, MAX_ERRORS);
  throw new Problem(400, errors.map(({ field, message }) => `${field}: ${message}.`).join(' '), { errors });
}

/** Whatever the content type says. No body is an empty object, and a null field is an absent one. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const bytes = await readBody(request, MAX_BODY_BYTES);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim() || '{}');
  } catch (error) {
    throw invalid('body', `The body must be JSON in UTF-8. ${messageOf(error)}`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  const [tooDeep] = fields.find(([, field]) => isDeeperThan(field, MAX_DEPTH)) ?? [];
  if (tooDeep === undefined) return Object.fromEntries(fields);
  const field = tooDeep.slice(0, MAX_FIELD_LENGTH);
  throw invalid(field, `${field} is nested more than ${MAX_DEPTH} levels deep.`);
}

const isDeeperThan = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((part) => isDeeperThan(part, depth - 1)));
