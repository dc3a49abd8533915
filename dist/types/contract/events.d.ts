import { z } from './../zod/index.cjs';
export declare const runEventSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"agent.started">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        task: z.ZodEnum<{
            ask: "ask";
            fix: "fix";
            investigate: "investigate";
            plan: "plan";
            prompt: "prompt";
            reproduce: "reproduce";
            review: "review";
            setup: "setup";
            verify: "verify";
        }>;
        model: z.ZodString;
        permissionMode: z.ZodEnum<{
            "full-access": "full-access";
            "read-only": "read-only";
            "workspace-write": "workspace-write";
        }>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"run.progress">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"run.notice">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"model.responded">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        usage: z.ZodObject<{
            turns: z.ZodInt;
            inputTokens: z.ZodInt;
            cachedTokens: z.ZodInt;
            cacheWriteTokens: z.ZodInt;
            outputTokens: z.ZodInt;
            costUsd: z.ZodNullable<z.ZodNumber>;
        }, z.core.$strip>;
        total: z.ZodObject<{
            turns: z.ZodInt;
            inputTokens: z.ZodInt;
            cachedTokens: z.ZodInt;
            cacheWriteTokens: z.ZodInt;
            outputTokens: z.ZodInt;
            costUsd: z.ZodNullable<z.ZodNumber>;
        }, z.core.$strip>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"model.retrying">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        attempt: z.ZodInt;
        delayMs: z.ZodNumber;
        reason: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"context.compacted">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        tokensBefore: z.ZodInt;
        tokensAfter: z.ZodInt;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"agent.message">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        text: z.ZodString;
        phase: z.ZodOptional<z.ZodEnum<{
            commentary: "commentary";
            final_answer: "final_answer";
        }>>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"tool.requested">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        callId: z.ZodString;
        name: z.ZodString;
        arguments: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"tool.completed">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        callId: z.ZodString;
        name: z.ZodString;
        ok: z.ZodBoolean;
        output: z.ZodString;
        durationMs: z.ZodNumber;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"approval.requested">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        id: z.ZodString;
        tool: z.ZodString;
        action: z.ZodString;
        reason: z.ZodString;
        hosts: z.ZodArray<z.ZodString>;
        write: z.ZodBoolean;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"approval.answered">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        id: z.ZodString;
        decision: z.ZodEnum<{
            approved: "approved";
            denied: "denied";
            expired: "expired";
        }>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"file.changed">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        path: z.ZodString;
        change: z.ZodEnum<{
            added: "added";
            deleted: "deleted";
            modified: "modified";
        }>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"test.completed">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        command: z.ZodString;
        result: z.ZodEnum<{
            failed: "failed";
            killed: "killed";
            passed: "passed";
            "timed-out": "timed-out";
        }>;
        exitCode: z.ZodNullable<z.ZodInt>;
        durationMs: z.ZodNumber;
        excerpt: z.ZodString;
        exitCodeOnly: z.ZodOptional<z.ZodBoolean>;
        stage: z.ZodEnum<{
            after: "after";
            before: "before";
            build: "build";
            "build-at-base": "build-at-base";
            check: "check";
            "check-at-base": "check-at-base";
            model: "model";
            setup: "setup";
        }>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"proof.completed">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        verdict: z.ZodEnum<{
            checked: "checked";
            proven: "proven";
            unproven: "unproven";
        }>;
        reason: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    id: z.ZodInt;
    type: z.ZodLiteral<"agent.finished">;
    runId: z.ZodString;
    at: z.ZodISODateTime;
    data: z.ZodObject<{
        status: z.ZodEnum<{
            cancelled: "cancelled";
            failed: "failed";
            succeeded: "succeeded";
        }>;
        outcome: z.ZodOptional<z.ZodEnum<{
            answered: "answered";
            blocked: "blocked";
            cannot_reproduce: "cannot_reproduce";
            changed: "changed";
            needs_information: "needs_information";
            no_change_needed: "no_change_needed";
        }>>;
        verdict: z.ZodOptional<z.ZodEnum<{
            checked: "checked";
            proven: "proven";
            unproven: "unproven";
        }>>;
        summary: z.ZodString;
        error: z.ZodOptional<z.ZodString>;
        usage: z.ZodObject<{
            turns: z.ZodInt;
            inputTokens: z.ZodInt;
            cachedTokens: z.ZodInt;
            cacheWriteTokens: z.ZodInt;
            outputTokens: z.ZodInt;
            costUsd: z.ZodNullable<z.ZodNumber>;
        }, z.core.$strip>;
    }, z.core.$strip>;
}, z.core.$strip>], "type">;
export type RunEvent = z.infer<typeof runEventSchema>;
export type EventData<Type extends RunEvent['type']> = Extract<RunEvent, {
    type: Type;
}>['data'];
/** What the parts of a run call. The run numbers and dates each event, and hands it to its sink. */
export type Emit = <Type extends RunEvent['type']>(type: Type, data: EventData<Type>) => void;
export type EventSink = (event: RunEvent) => void;
