import { z } from 'zod';
import { proofSchema } from '../../contract/proof.ts';
import { storedChangeSchema } from '../../contract/stored-change.ts';
import { answerSchema } from './answer.ts';

/** An answer, with whatever the model changed. */
export const workSchema = answerSchema.extend({
  change: storedChangeSchema.optional(),
  /** The change for `git apply`. Absent for one over 8 MiB. */
  patch: z.string().optional(),
  proof: proofSchema.optional(),
});

export type Work = z.infer<typeof workSchema>;
