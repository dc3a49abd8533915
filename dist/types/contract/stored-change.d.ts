import { z } from './../zod/index.cjs';
export declare const OBJECT_ID: RegExp;
/** A change that outlives its mirror: the objects that `tree` has and the commit `base` lacks. */
export declare const storedChangeSchema: z.ZodObject<{
    base: z.ZodString;
    tree: z.ZodString;
    pack: z.ZodBase64;
}, z.core.$strip>;
export type StoredChange = z.infer<typeof storedChangeSchema>;
