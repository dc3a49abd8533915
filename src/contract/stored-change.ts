import { z } from 'zod';

/** SHA-1 or SHA-256. */
export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

const objectId = z.string().regex(OBJECT_ID);

/** A change that outlives its mirror: the objects that `tree` has and the commit `base` lacks. */
export const storedChangeSchema = z.object({ base: objectId, tree: objectId, pack: z.base64() });

export type StoredChange = z.infer<typeof storedChangeSchema>;
