import { z } from 'zod';
import { answerSchema } from '../session/answer.ts';
import { findingSchema } from './findings.ts';
import { checkpointSchema } from './history.ts';
import { mendedSchema } from './mended.ts';
import { skippedSchema } from './selection.ts';

export const conclusionSchema = z.object({
  checkpoint: checkpointSchema,
  /** The commit of the review before, when only what is newer was read. */
  since: z.string().optional(),
  closed: z.boolean(),
  /** Our earlier threads that nobody has answered. */
  stillOpen: z.int(),
  filesRead: z.int(),
  skipped: skippedSchema,
  /** Absent when there was nothing for the model to read. */
  answer: answerSchema.optional(),
  /** False when a pass did not finish, which leaves the findings unconfirmed. */
  finished: z.boolean(),
  findings: z.array(findingSchema),
  /** Our earlier findings that the reviewer found mended. */
  mended: z.array(mendedSchema).default([]),
  refuted: z.int(),
  /** Survivors past `review.maxFindings`. */
  overCap: z.int(),
});

export type Conclusion = z.infer<typeof conclusionSchema>;
