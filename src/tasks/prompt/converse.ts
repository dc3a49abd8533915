import type { Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import type { Say } from '../session/session.ts';
import { sayForJson } from '../session/structured.ts';

/** Passes a caller's prompt on as it is, with its attachments and output schema. */
export function sayPrompt({ request }: Run, say: Say): Promise<Answer> {
  const background = { blocks: [], attachments: request.attachments };
  const { text, outputSchema } = request;
  return outputSchema ? sayForJson(say, text, background, outputSchema) : say([text], background);
}
