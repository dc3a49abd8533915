import { z } from './../zod/index.cjs';
import { UserError } from './../contract/errors.js';
/** What the model is told before the request, most stable first. An empty string says nothing. */
declare const contextSchema: z.ZodObject<{
    instructions: z.ZodString;
    permissions: z.ZodString;
    agentsMd: z.ZodString;
    environment: z.ZodString;
}, z.core.$strip>;
export declare const transcriptSchema: z.ZodObject<{
    version: z.ZodLiteral<1>;
    context: z.ZodObject<{
        instructions: z.ZodString;
        permissions: z.ZodString;
        agentsMd: z.ZodString;
        environment: z.ZodString;
    }, z.core.$strip>;
    items: z.ZodReadonly<z.ZodArray<z.ZodDiscriminatedUnion<[z.ZodObject<{
        type: z.ZodLiteral<"prompt">;
        role: z.ZodEnum<{
            developer: "developer";
            user: "user";
        }>;
        purpose: z.ZodEnum<{
            context: "context";
            note: "note";
            request: "request";
            rules: "rules";
        }>;
        text: z.ZodString;
        images: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
            dataUrl: z.ZodString;
        }, z.core.$strip>>>;
        endsSharedPrefix: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"function_call_output">;
        call_id: z.ZodString;
        output: z.ZodString;
        images: z.ZodOptional<z.ZodReadonly<z.ZodArray<z.ZodString>>>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"message">;
        id: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
        phase: z.ZodCatch<z.ZodOptional<z.ZodEnum<{
            commentary: "commentary";
            final_answer: "final_answer";
        }>>>;
        content: z.ZodArray<z.ZodObject<{
            text: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
            refusal: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
        }, z.core.$strip>>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"reasoning">;
        id: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
        summary: z.ZodPreprocess<z.ZodOptional<z.ZodArray<z.ZodObject<{
            type: z.ZodString;
            text: z.ZodString;
        }, z.core.$strip>>>, unknown>;
        content: z.ZodPreprocess<z.ZodOptional<z.ZodArray<z.ZodObject<{
            type: z.ZodString;
            text: z.ZodString;
        }, z.core.$strip>>>, unknown>;
        encrypted_content: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
        providerData: z.ZodOptional<z.ZodObject<{
            api: z.ZodString;
            model: z.ZodString;
            value: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        }, z.core.$strip>>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"function_call">;
        id: z.ZodPreprocess<z.ZodOptional<z.ZodString>, unknown>;
        call_id: z.ZodString;
        name: z.ZodString;
        arguments: z.ZodString;
        providerData: z.ZodOptional<z.ZodObject<{
            api: z.ZodString;
            model: z.ZodString;
            value: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        }, z.core.$strip>>;
    }, z.core.$strip>], "type">>>;
    measured: z.ZodOptional<z.ZodObject<{
        items: z.ZodInt;
        tokens: z.ZodInt;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Context = z.infer<typeof contextSchema>;
/** Never changed in place, so an item that is the same object has the same content. */
export type Transcript = z.infer<typeof transcriptSchema>;
export interface ThreadStore {
    load(threadId: string): Promise<Transcript | undefined>;
    save(threadId: string, transcript: Transcript): Promise<void>;
}
export declare const damagedTranscript: () => UserError;
/** For stores: checks what they read back. */
export declare function parseTranscript(stored: unknown): Transcript;
export declare const startTranscript: (context: Context) => Transcript;
export {};
