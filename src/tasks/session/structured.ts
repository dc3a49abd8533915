import { z } from 'zod';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { Answer } from './answer.ts';
import type { Background, Say } from './session.ts';

const MAX_CORRECTIONS = 2;

type JsonSchema = Record<string, unknown>;

export function compileOutputSchema(schema: JsonSchema): z.ZodType {
  try {
    return z.fromJSONSchema(schema);
  } catch (error) {
    throw new UserError(`The output schema cannot be used: ${messageOf(error)}`);
  }
}

function check(text: string, validator: z.ZodType): { json: string } | { problem: string } {
  const json = text
    .trim()
    .replace(/^```\w*\s([\s\S]*)```$/, '$1')
    .trim();
  try {
    const { error } = validator.safeParse(JSON.parse(json));
    return error ? { problem: z.prettifyError(error) } : { json };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** The schema travels in the request and the host checks the answer, since `text.format` would break the cache. */
export async function sayForJson(say: Say, task: string, background: Background, schema: JsonSchema): Promise<Answer> {
  const validator = compileOutputSchema(schema);
  const format = `Your final message, or your summary if you submit, must be only JSON that matches this schema:\n${JSON.stringify(schema)}`;
  const first = await say([task, format], background);
  let latest = first;
  for (let corrections = 0; latest.status === 'succeeded' && !latest.error; corrections++) {
    const checked = check(latest.summary, validator);
    if ('json' in checked) return { ...first, summary: checked.json };
    if (corrections === MAX_CORRECTIONS) {
      return { ...latest, status: 'failed', error: `The answer does not match the output schema. ${checked.problem}` };
    }
    latest = await say([`That does not match the schema:\n${checked.problem}\nSend only the corrected JSON.`]);
  }
  return latest;
}
