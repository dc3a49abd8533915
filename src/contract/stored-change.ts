import { z } from 'zod';

const objectId = z.string().regex(/^[0-9a-f]{40}$/);

/** A change that outlives its mirror: the objects that `tree` has and the commit `base` lacks. */
export const storedChangeSchema = z.object({ base: objectId, tree: objectId, pack: z.base64() });

export type StoredChange = z.infer<typeof storedChangeSchema>;
