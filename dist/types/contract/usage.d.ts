import { z } from './../zod/index.cjs';
export declare const usageSchema: z.ZodObject<{
    turns: z.ZodInt;
    inputTokens: z.ZodInt;
    cachedTokens: z.ZodInt;
    cacheWriteTokens: z.ZodInt;
    outputTokens: z.ZodInt;
    costUsd: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>;
export type Usage = z.infer<typeof usageSchema>;
export declare const NO_USAGE: Usage;
export declare const addUsage: (a: Usage, b: Usage) => Usage;
