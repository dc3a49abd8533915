import { z } from './../zod/index.cjs';
export declare const verdictSchema: z.ZodEnum<{
    checked: "checked";
    proven: "proven";
    unproven: "unproven";
}>;
export declare const proofStepSchema: z.ZodObject<{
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
}, z.core.$strip>;
export declare const guardFindingSchema: z.ZodObject<{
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
}, z.core.$strip>;
export declare const proofSchema: z.ZodObject<{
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
}, z.core.$strip>;
export type Verdict = z.infer<typeof verdictSchema>;
export type ProofStep = z.infer<typeof proofStepSchema>;
export type GuardFinding = z.infer<typeof guardFindingSchema>;
export type Proof = z.infer<typeof proofSchema>;
