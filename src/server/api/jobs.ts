// The API's heavy work, which is done in a subprocess.
import { redact } from '../../github/text/redact.ts';
import { compileOutputSchema } from '../../tasks/session/structured.ts';

/** Throws a `UserError` for a schema that no run could use. */
export const checkOutputSchema = (schema: Record<string, unknown>): void => void compileOutputSchema(schema);

export const redactJson = ({ json, secrets }: { json: string; secrets: readonly string[] }): string =>
  JSON.stringify(JSON.parse(json), (_key, part) => (typeof part === 'string' ? redact(part, secrets) : part));
