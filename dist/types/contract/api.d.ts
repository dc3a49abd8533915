import { z } from './../zod/index.cjs';
export declare const MAX_TASK_LENGTH = 200000;
export declare const nameSchema: z.ZodString;
export declare const runStatusSchema: z.ZodEnum<{
    cancelled: "cancelled";
    failed: "failed";
    queued: "queued";
    running: "running";
    succeeded: "succeeded";
    waiting: "waiting";
}>;
export declare const newRunSchema: z.ZodObject<{
    model: z.ZodOptional<z.ZodString>;
    effort: z.ZodOptional<z.ZodEnum<{
        high: "high";
        low: "low";
        max: "max";
        medium: "medium";
        minimal: "minimal";
        none: "none";
        xhigh: "xhigh";
    }>>;
    sandboxMode: z.ZodOptional<z.ZodEnum<{
        "allow-list": "allow-list";
        offline: "offline";
        public: "public";
    }>>;
    approvalPolicy: z.ZodOptional<z.ZodEnum<{
        always: "always";
        never: "never";
        "on-request": "on-request";
    }>>;
    allowedTools: z.ZodOptional<z.ZodArray<z.ZodEnum<{
        ci: "ci";
        files: "files";
        git: "git";
        github: "github";
        patch: "patch";
        shell: "shell";
        tests: "tests";
    }>>>;
    task: z.ZodString;
    projectId: z.ZodOptional<z.ZodString>;
    workdir: z.ZodOptional<z.ZodString>;
    repository: z.ZodOptional<z.ZodString>;
    branch: z.ZodOptional<z.ZodString>;
    threadId: z.ZodOptional<z.ZodString>;
    actor: z.ZodDefault<z.ZodString>;
    permissionMode: z.ZodDefault<z.ZodEnum<{
        "full-access": "full-access";
        "read-only": "read-only";
        "workspace-write": "workspace-write";
    }>>;
    outputSchema: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
}, z.core.$strict>;
export declare const cancellationSchema: z.ZodObject<{
    actor: z.ZodDefault<z.ZodString>;
}, z.core.$strict>;
export declare const approvalAnswerSchema: z.ZodObject<{
    decision: z.ZodEnum<{
        approved: "approved";
        denied: "denied";
    }>;
    actor: z.ZodDefault<z.ZodString>;
}, z.core.$strict>;
export declare const runQuerySchema: z.ZodObject<{
    status: z.ZodOptional<z.ZodEnum<{
        cancelled: "cancelled";
        failed: "failed";
        queued: "queued";
        running: "running";
        succeeded: "succeeded";
        waiting: "waiting";
    }>>;
    verdict: z.ZodOptional<z.ZodEnum<{
        checked: "checked";
        proven: "proven";
        unproven: "unproven";
    }>>;
    repository: z.ZodOptional<z.ZodString>;
    search: z.ZodOptional<z.ZodString>;
    projectId: z.ZodOptional<z.ZodString>;
    threadId: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodCoercedNumber<unknown>>;
    cursor: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export declare const spendQuerySchema: z.ZodObject<{
    days: z.ZodDefault<z.ZodCoercedNumber<unknown>>;
}, z.core.$strict>;
export declare const usageQuerySchema: z.ZodObject<{
    months: z.ZodDefault<z.ZodCoercedNumber<unknown>>;
    format: z.ZodDefault<z.ZodEnum<{
        csv: "csv";
        json: "json";
    }>>;
}, z.core.$strict>;
export declare const artifactKindSchema: z.ZodEnum<{
    patch: "patch";
    "pull-request": "pull-request";
    receipt: "receipt";
    report: "report";
    transcript: "transcript";
}>;
export declare const runSchema: z.ZodObject<{
    id: z.ZodString;
    threadId: z.ZodString;
    status: z.ZodEnum<{
        cancelled: "cancelled";
        failed: "failed";
        queued: "queued";
        running: "running";
        succeeded: "succeeded";
        waiting: "waiting";
    }>;
    kind: z.ZodEnum<{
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
    task: z.ZodString;
    actor: z.ZodString;
    projectId: z.ZodOptional<z.ZodString>;
    workdir: z.ZodOptional<z.ZodString>;
    repository: z.ZodOptional<z.ZodString>;
    subject: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            issue: "issue";
            pull: "pull";
        }>;
        number: z.ZodInt;
        title: z.ZodString;
        url: z.ZodString;
    }, z.core.$strip>>;
    branch: z.ZodOptional<z.ZodString>;
    permissionMode: z.ZodEnum<{
        "full-access": "full-access";
        "read-only": "read-only";
        "workspace-write": "workspace-write";
    }>;
    createdAt: z.ZodISODateTime;
    startedAt: z.ZodOptional<z.ZodISODateTime>;
    finishedAt: z.ZodOptional<z.ZodISODateTime>;
    restarts: z.ZodInt;
    approval: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        tool: z.ZodString;
        action: z.ZodString;
        reason: z.ZodString;
        hosts: z.ZodArray<z.ZodString>;
        write: z.ZodBoolean;
    }, z.core.$strip>>;
    audit: z.ZodArray<z.ZodObject<{
        action: z.ZodEnum<{
            approved: "approved";
            cancelled: "cancelled";
            denied: "denied";
        }>;
        actor: z.ZodString;
        at: z.ZodISODateTime;
    }, z.core.$strip>>;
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
    summary: z.ZodOptional<z.ZodString>;
    error: z.ZodOptional<z.ZodString>;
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
    pullRequest: z.ZodOptional<z.ZodObject<{
        number: z.ZodInt;
        url: z.ZodString;
        draft: z.ZodBoolean;
    }, z.core.$strip>>;
    artifacts: z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            patch: "patch";
            "pull-request": "pull-request";
            receipt: "receipt";
            report: "report";
            transcript: "transcript";
        }>;
        mediaType: z.ZodString;
        url: z.ZodString;
    }, z.core.$strip>>;
    nextActions: z.ZodArray<z.ZodString>;
    usage: z.ZodObject<{
        turns: z.ZodInt;
        inputTokens: z.ZodInt;
        cachedTokens: z.ZodInt;
        cacheWriteTokens: z.ZodInt;
        outputTokens: z.ZodInt;
        costUsd: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
}, z.core.$strip>;
export declare const runPageSchema: z.ZodObject<{
    runs: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        threadId: z.ZodString;
        status: z.ZodEnum<{
            cancelled: "cancelled";
            failed: "failed";
            queued: "queued";
            running: "running";
            succeeded: "succeeded";
            waiting: "waiting";
        }>;
        kind: z.ZodEnum<{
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
        task: z.ZodString;
        actor: z.ZodString;
        projectId: z.ZodOptional<z.ZodString>;
        workdir: z.ZodOptional<z.ZodString>;
        repository: z.ZodOptional<z.ZodString>;
        subject: z.ZodOptional<z.ZodObject<{
            kind: z.ZodEnum<{
                issue: "issue";
                pull: "pull";
            }>;
            number: z.ZodInt;
            title: z.ZodString;
            url: z.ZodString;
        }, z.core.$strip>>;
        branch: z.ZodOptional<z.ZodString>;
        permissionMode: z.ZodEnum<{
            "full-access": "full-access";
            "read-only": "read-only";
            "workspace-write": "workspace-write";
        }>;
        createdAt: z.ZodISODateTime;
        startedAt: z.ZodOptional<z.ZodISODateTime>;
        finishedAt: z.ZodOptional<z.ZodISODateTime>;
        restarts: z.ZodInt;
        approval: z.ZodOptional<z.ZodObject<{
            id: z.ZodString;
            tool: z.ZodString;
            action: z.ZodString;
            reason: z.ZodString;
            hosts: z.ZodArray<z.ZodString>;
            write: z.ZodBoolean;
        }, z.core.$strip>>;
        audit: z.ZodArray<z.ZodObject<{
            action: z.ZodEnum<{
                approved: "approved";
                cancelled: "cancelled";
                denied: "denied";
            }>;
            actor: z.ZodString;
            at: z.ZodISODateTime;
        }, z.core.$strip>>;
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
        summary: z.ZodOptional<z.ZodString>;
        error: z.ZodOptional<z.ZodString>;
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
        pullRequest: z.ZodOptional<z.ZodObject<{
            number: z.ZodInt;
            url: z.ZodString;
            draft: z.ZodBoolean;
        }, z.core.$strip>>;
        artifacts: z.ZodArray<z.ZodObject<{
            kind: z.ZodEnum<{
                patch: "patch";
                "pull-request": "pull-request";
                receipt: "receipt";
                report: "report";
                transcript: "transcript";
            }>;
            mediaType: z.ZodString;
            url: z.ZodString;
        }, z.core.$strip>>;
        nextActions: z.ZodArray<z.ZodString>;
        usage: z.ZodObject<{
            turns: z.ZodInt;
            inputTokens: z.ZodInt;
            cachedTokens: z.ZodInt;
            cacheWriteTokens: z.ZodInt;
            outputTokens: z.ZodInt;
            costUsd: z.ZodNullable<z.ZodNumber>;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    nextCursor: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const spendSchema: z.ZodObject<{
    usdPerDay: z.ZodOptional<z.ZodNumber>;
    days: z.ZodArray<z.ZodObject<{
        day: z.ZodISODate;
        group: z.ZodString;
        costUsd: z.ZodNumber;
        inputTokens: z.ZodInt;
        cachedTokens: z.ZodInt;
        outputTokens: z.ZodInt;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const monthlyUsageSchema: z.ZodObject<{
    month: z.ZodString;
    repository: z.ZodString;
    costUsd: z.ZodNumber;
    runs: z.ZodInt;
    proven: z.ZodInt;
    checked: z.ZodInt;
    unproven: z.ZodInt;
    pullRequests: z.ZodInt;
    merged: z.ZodInt;
    mergedShare: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>;
export declare const usageReportSchema: z.ZodObject<{
    rows: z.ZodArray<z.ZodObject<{
        month: z.ZodString;
        repository: z.ZodString;
        costUsd: z.ZodNumber;
        runs: z.ZodInt;
        proven: z.ZodInt;
        checked: z.ZodInt;
        unproven: z.ZodInt;
        pullRequests: z.ZodInt;
        merged: z.ZodInt;
        mergedShare: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export declare const problemSchema: z.ZodObject<{
    type: z.ZodString;
    title: z.ZodString;
    status: z.ZodInt;
    detail: z.ZodString;
    errors: z.ZodOptional<z.ZodArray<z.ZodObject<{
        field: z.ZodString;
        message: z.ZodString;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export type RunStatus = z.infer<typeof runStatusSchema>;
export type NewRun = z.input<typeof newRunSchema>;
export type RunQuery = Partial<z.infer<typeof runQuerySchema>>;
export type ArtifactKind = z.infer<typeof artifactKindSchema>;
export type RunView = z.infer<typeof runSchema>;
export type RunPage = z.infer<typeof runPageSchema>;
export type Spend = z.infer<typeof spendSchema>;
export type MonthlyUsage = z.infer<typeof monthlyUsageSchema>;
export type UsageReport = z.infer<typeof usageReportSchema>;
export type ProblemDetails = z.infer<typeof problemSchema>;
export declare const hasEnded: (status: RunStatus) => boolean;
export {};
