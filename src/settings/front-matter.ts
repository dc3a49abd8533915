import { parse } from 'yaml';
import { z } from 'zod';

const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
/** A value on its key's line that opens no quote, list or block. */
const PLAIN_VALUE = /^([\w-]+:)[ \t]+([^\s"'[|>].*)$/gm;

const fieldsSchema = z.record(z.string(), z.unknown());

export const asTyped = (saved: string): string => saved.replace(/\r\n?/g, '\n').trim();

function fieldsOf(yaml: string): Record<string, unknown> | undefined {
  try {
    return fieldsSchema.safeParse(parse(yaml, { logLevel: 'error' }) ?? {}).data;
  } catch {
    return undefined;
  }
}

/** Splits a Markdown file. `fields` is undefined where its front matter cannot be read. */
export function splitFrontMatter(saved: string): { fields: Record<string, unknown> | undefined; body: string } {
  const text = asTyped(saved);
  const [whole = '', written = ''] = FRONT_MATTER.exec(text) ?? [];
  const yaml = written.replaceAll('\u00a0', ' ');
  // YAML refuses `globs: *.ts` and `description: Use when: …`, which the tools that own these files take.
  const quoted = yaml.replace(PLAIN_VALUE, (_, key, value) => `${key} ${JSON.stringify(value.trim())}`);
  return { fields: fieldsOf(yaml) ?? fieldsOf(quoted), body: text.slice(whole.length).trim() };
}
