import { z } from './../zod/index.cjs';
export declare const outcomeSchema: z.ZodEnum<{
    answered: "answered";
    blocked: "blocked";
    cannot_reproduce: "cannot_reproduce";
    changed: "changed";
    needs_information: "needs_information";
    no_change_needed: "no_change_needed";
}>;
/** Whose fault a CI failure is. */
export declare const ciVerdictSchema: z.ZodEnum<{
    already_failing: "already_failing";
    caused_by_change: "caused_by_change";
    flaky: "flaky";
    infrastructure: "infrastructure";
    unknown: "unknown";
}>;
export declare const endStatusSchema: z.ZodEnum<{
    cancelled: "cancelled";
    failed: "failed";
    succeeded: "succeeded";
}>;
export declare const runResultSchema: z.ZodObject<{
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
    summary: z.ZodString;
    error: z.ZodOptional<z.ZodString>;
    nextActions: z.ZodArray<z.ZodString>;
    usage: z.ZodObject<{
        turns: z.ZodInt;
        inputTokens: z.ZodInt;
        cachedTokens: z.ZodInt;
        cacheWriteTokens: z.ZodInt;
        outputTokens: z.ZodInt;
        costUsd: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
    durationMs: z.ZodNumber;
    proof: z.ZodOptional<z.ZodObject<{
        verdict: z.ZodEnum<{
            checked: "checked";
            proven: "proven";
            unproven: "unproven";
        }>;
        reason: z.ZodString;
        base: z.ZodString;
        tree: z.ZodString;
        steps: z.ZodArray<z.ZodObject<{
            stage: z.ZodEnum<{
                after: "after";
                before: "before";
                build: "build";
                "build-at-base": "build-at-base";
                check: "check";
                "check-at-base": "check-at-base";
                setup: "setup";
            }>;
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
        }, z.core.$strip>>;
        guard: z.ZodArray<z.ZodObject<{
            rule: z.ZodEnum<{
                "deleted-test": "deleted-test";
                "edited-check": "edited-check";
                "loosened-test": "loosened-test";
                "protected-path": "protected-path";
                "skipped-test": "skipped-test";
                "too-large": "too-large";
            }>;
            path: z.ZodString;
            line: z.ZodOptional<z.ZodInt>;
            detail: z.ZodString;
        }, z.core.$strip>>;
        notes: z.ZodArray<z.ZodString>;
        hunks: z.ZodOptional<z.ZodObject<{
            tried: z.ZodInt;
            skipped: z.ZodInt;
            unnoticed: z.ZodArray<z.ZodObject<{
                path: z.ZodString;
                line: z.ZodInt;
                endLine: z.ZodInt;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    ciVerdict: z.ZodOptional<z.ZodEnum<{
        already_failing: "already_failing";
        caused_by_change: "caused_by_change";
        flaky: "flaky";
        infrastructure: "infrastructure";
        unknown: "unknown";
    }>>;
    findings: z.ZodOptional<z.ZodArray<z.ZodObject<{
        path: z.ZodString;
        line: z.ZodInt;
        endLine: z.ZodOptional<z.ZodInt>;
        level: z.ZodEnum<{
            failure: "failure";
            notice: "notice";
            warning: "warning";
        }>;
        title: z.ZodOptional<z.ZodString>;
        message: z.ZodString;
    }, z.core.$strip>>>;
    report: z.ZodString;
    patch: z.ZodOptional<z.ZodString>;
    branch: z.ZodOptional<z.ZodString>;
    pullRequest: z.ZodOptional<z.ZodObject<{
        number: z.ZodInt;
        url: z.ZodString;
        draft: z.ZodBoolean;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type CiVerdict = z.infer<typeof ciVerdictSchema>;
export type RunResult = z.infer<typeof runResultSchema>;
