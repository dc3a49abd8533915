// The API's heavy work, which is done in a subprocess.
import { redact } from '../../github/text/redact.ts';
import { compileOutputSchema } from '../../tasks/session/structured.ts';
import { type LoadDocument, loadWhole } from '../worker/documents.ts';

/** Throws a `UserError` for a schema that no run could use. */
export const checkOutputSchema = (schema: Record<string, unknown>): void => void compileOutputSchema(schema);

/** A stored transcript stays as the model saw it, so it is masked on the way out. Undefined once the run has expired. */
export async function readTranscript(
  { runId, secrets }: { runId: string; secrets: readonly string[] },
  { loadDocument }: { loadDocument: LoadDocument },
): Promise<string | undefined> {
  const transcript = await loadWhole(runId, 'transcript', loadDocument);
  return JSON.stringify(transcript, (_key, part) => (typeof part === 'string' ? redact(part, secrets) : part));
}
