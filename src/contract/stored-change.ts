import { z } from 'zod';

export const OBJECT_ID = /^[0-9a-f]{40}$/;

const objectId = z.string().regex(OBJECT_ID);

/** A change that outlives its mirror: the objects that `tree` has and the commit `base` lacks. */
export const storedChangeSchema = z.object({ base: objectId, tree: objectId, pack: z.base64() });

export type StoredChange = z.infer<typeof storedChangeSchema>;
