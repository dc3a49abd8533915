import type { ArtifactKind, NewRun, ProblemDetails, RunQuery, RunView } from './../contract/api.js';
import type { RunEvent } from './../contract/events.js';
/** The server's refusal. */
export declare class ApiError extends Error {
    name: string;
    readonly status: number;
    /** Absent when something in between, such as a proxy, answered. */
    readonly problem: ProblemDetails | undefined;
    constructor(status: number, problem?: ProblemDetails);
}
export interface ClientOptions {
    url: string;
    /** The API token, or a run's link token. */
    token: string;
}
interface Call {
    body?: object;
    query?: object;
    headers?: Record<string, string>;
    signal?: AbortSignal;
}
type Abortable = Pick<Call, 'signal'>;
/** Whether asking again later may succeed. */
export declare const isTransient: (error: unknown) => boolean;
export declare function createClient({ url, token }: ClientOptions): {
    /** With a key, the call can be repeated and still makes one run. */
    createRun: (run: NewRun, { idempotencyKey }?: {
        idempotencyKey?: string;
    }) => Promise<{
        id: string;
        threadId: string;
        status: "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
        kind: "ask" | "fix" | "investigate" | "plan" | "prompt" | "reproduce" | "review" | "setup" | "verify";
        task: string;
        actor: string;
        projectId?: string | undefined;
        workdir?: string | undefined;
        repository?: string | undefined;
        subject?: {
            kind: "issue" | "pull";
            number: number;
            title: string;
            url: string;
        } | undefined;
        branch?: string | undefined;
        permissionMode: "full-access" | "read-only" | "workspace-write";
        createdAt: string;
        startedAt?: string | undefined;
        finishedAt?: string | undefined;
        restarts: number;
        approval?: {
            id: string;
            tool: string;
            action: string;
            reason: string;
            hosts: string[];
            write: boolean;
        } | undefined;
        audit: {
            action: "approved" | "cancelled" | "denied";
            actor: string;
            at: string;
        }[];
        outcome?: "answered" | "blocked" | "cannot_reproduce" | "changed" | "needs_information" | "no_change_needed" | undefined;
        verdict?: "checked" | "proven" | "unproven" | undefined;
        summary?: string | undefined;
        error?: string | undefined;
        findings?: {
            path: string;
            line: number;
            endLine?: number | undefined;
            level: "failure" | "notice" | "warning";
            title?: string | undefined;
            message: string;
        }[] | undefined;
        pullRequest?: {
            number: number;
            url: string;
            draft: boolean;
        } | undefined;
        artifacts: {
            kind: "patch" | "pull-request" | "receipt" | "report" | "transcript";
            mediaType: string;
            url: string;
        }[];
        nextActions: string[];
        usage: {
            turns: number;
            inputTokens: number;
            cachedTokens: number;
            cacheWriteTokens: number;
            outputTokens: number;
            costUsd: number | null;
        };
    }>;
    getRun: (id: string, { signal }?: Abortable) => Promise<{
        id: string;
        threadId: string;
        status: "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
        kind: "ask" | "fix" | "investigate" | "plan" | "prompt" | "reproduce" | "review" | "setup" | "verify";
        task: string;
        actor: string;
        projectId?: string | undefined;
        workdir?: string | undefined;
        repository?: string | undefined;
        subject?: {
            kind: "issue" | "pull";
            number: number;
            title: string;
            url: string;
        } | undefined;
        branch?: string | undefined;
        permissionMode: "full-access" | "read-only" | "workspace-write";
        createdAt: string;
        startedAt?: string | undefined;
        finishedAt?: string | undefined;
        restarts: number;
        approval?: {
            id: string;
            tool: string;
            action: string;
            reason: string;
            hosts: string[];
            write: boolean;
        } | undefined;
        audit: {
            action: "approved" | "cancelled" | "denied";
            actor: string;
            at: string;
        }[];
        outcome?: "answered" | "blocked" | "cannot_reproduce" | "changed" | "needs_information" | "no_change_needed" | undefined;
        verdict?: "checked" | "proven" | "unproven" | undefined;
        summary?: string | undefined;
        error?: string | undefined;
        findings?: {
            path: string;
            line: number;
            endLine?: number | undefined;
            level: "failure" | "notice" | "warning";
            title?: string | undefined;
            message: string;
        }[] | undefined;
        pullRequest?: {
            number: number;
            url: string;
            draft: boolean;
        } | undefined;
        artifacts: {
            kind: "patch" | "pull-request" | "receipt" | "report" | "transcript";
            mediaType: string;
            url: string;
        }[];
        nextActions: string[];
        usage: {
            turns: number;
            inputTokens: number;
            cachedTokens: number;
            cacheWriteTokens: number;
            outputTokens: number;
            costUsd: number | null;
        };
    }>;
    listRuns: (query?: RunQuery, { signal }?: Abortable) => Promise<{
        runs: {
            id: string;
            threadId: string;
            status: "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
            kind: "ask" | "fix" | "investigate" | "plan" | "prompt" | "reproduce" | "review" | "setup" | "verify";
            task: string;
            actor: string;
            projectId?: string | undefined;
            workdir?: string | undefined;
            repository?: string | undefined;
            subject?: {
                kind: "issue" | "pull";
                number: number;
                title: string;
                url: string;
            } | undefined;
            branch?: string | undefined;
            permissionMode: "full-access" | "read-only" | "workspace-write";
            createdAt: string;
            startedAt?: string | undefined;
            finishedAt?: string | undefined;
            restarts: number;
            approval?: {
                id: string;
                tool: string;
                action: string;
                reason: string;
                hosts: string[];
                write: boolean;
            } | undefined;
            audit: {
                action: "approved" | "cancelled" | "denied";
                actor: string;
                at: string;
            }[];
            outcome?: "answered" | "blocked" | "cannot_reproduce" | "changed" | "needs_information" | "no_change_needed" | undefined;
            verdict?: "checked" | "proven" | "unproven" | undefined;
            summary?: string | undefined;
            error?: string | undefined;
            findings?: {
                path: string;
                line: number;
                endLine?: number | undefined;
                level: "failure" | "notice" | "warning";
                title?: string | undefined;
                message: string;
            }[] | undefined;
            pullRequest?: {
                number: number;
                url: string;
                draft: boolean;
            } | undefined;
            artifacts: {
                kind: "patch" | "pull-request" | "receipt" | "report" | "transcript";
                mediaType: string;
                url: string;
            }[];
            nextActions: string[];
            usage: {
                turns: number;
                inputTokens: number;
                cachedTokens: number;
                cacheWriteTokens: number;
                outputTokens: number;
                costUsd: number | null;
            };
        }[];
        nextCursor?: string | undefined;
    }>;
    cancelRun: (id: string, by?: {
        actor?: string;
    }) => Promise<{
        id: string;
        threadId: string;
        status: "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
        kind: "ask" | "fix" | "investigate" | "plan" | "prompt" | "reproduce" | "review" | "setup" | "verify";
        task: string;
        actor: string;
        projectId?: string | undefined;
        workdir?: string | undefined;
        repository?: string | undefined;
        subject?: {
            kind: "issue" | "pull";
            number: number;
            title: string;
            url: string;
        } | undefined;
        branch?: string | undefined;
        permissionMode: "full-access" | "read-only" | "workspace-write";
        createdAt: string;
        startedAt?: string | undefined;
        finishedAt?: string | undefined;
        restarts: number;
        approval?: {
            id: string;
            tool: string;
            action: string;
            reason: string;
            hosts: string[];
            write: boolean;
        } | undefined;
        audit: {
            action: "approved" | "cancelled" | "denied";
            actor: string;
            at: string;
        }[];
        outcome?: "answered" | "blocked" | "cannot_reproduce" | "changed" | "needs_information" | "no_change_needed" | undefined;
        verdict?: "checked" | "proven" | "unproven" | undefined;
        summary?: string | undefined;
        error?: string | undefined;
        findings?: {
            path: string;
            line: number;
            endLine?: number | undefined;
            level: "failure" | "notice" | "warning";
            title?: string | undefined;
            message: string;
        }[] | undefined;
        pullRequest?: {
            number: number;
            url: string;
            draft: boolean;
        } | undefined;
        artifacts: {
            kind: "patch" | "pull-request" | "receipt" | "report" | "transcript";
            mediaType: string;
            url: string;
        }[];
        nextActions: string[];
        usage: {
            turns: number;
            inputTokens: number;
            cachedTokens: number;
            cacheWriteTokens: number;
            outputTokens: number;
            costUsd: number | null;
        };
    }>;
    answerApproval: (id: string, approvalId: string, answer: {
        decision: 'approved' | 'denied';
        actor?: string;
    }) => Promise<{
        id: string;
        threadId: string;
        status: "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
        kind: "ask" | "fix" | "investigate" | "plan" | "prompt" | "reproduce" | "review" | "setup" | "verify";
        task: string;
        actor: string;
        projectId?: string | undefined;
        workdir?: string | undefined;
        repository?: string | undefined;
        subject?: {
            kind: "issue" | "pull";
            number: number;
            title: string;
            url: string;
        } | undefined;
        branch?: string | undefined;
        permissionMode: "full-access" | "read-only" | "workspace-write";
        createdAt: string;
        startedAt?: string | undefined;
        finishedAt?: string | undefined;
        restarts: number;
        approval?: {
            id: string;
            tool: string;
            action: string;
            reason: string;
            hosts: string[];
            write: boolean;
        } | undefined;
        audit: {
            action: "approved" | "cancelled" | "denied";
            actor: string;
            at: string;
        }[];
        outcome?: "answered" | "blocked" | "cannot_reproduce" | "changed" | "needs_information" | "no_change_needed" | undefined;
        verdict?: "checked" | "proven" | "unproven" | undefined;
        summary?: string | undefined;
        error?: string | undefined;
        findings?: {
            path: string;
            line: number;
            endLine?: number | undefined;
            level: "failure" | "notice" | "warning";
            title?: string | undefined;
            message: string;
        }[] | undefined;
        pullRequest?: {
            number: number;
            url: string;
            draft: boolean;
        } | undefined;
        artifacts: {
            kind: "patch" | "pull-request" | "receipt" | "report" | "transcript";
            mediaType: string;
            url: string;
        }[];
        nextActions: string[];
        usage: {
            turns: number;
            inputTokens: number;
            cachedTokens: number;
            cacheWriteTokens: number;
            outputTokens: number;
            costUsd: number | null;
        };
    }>;
    getArtifact: (id: string, kind: ArtifactKind) => Promise<string>;
    getSpend: (query?: {
        days?: number;
    }, { signal }?: Abortable) => Promise<{
        usdPerDay?: number | undefined;
        days: {
            day: string;
            group: string;
            costUsd: number;
            inputTokens: number;
            cachedTokens: number;
            outputTokens: number;
        }[];
    }>;
    getUsage: (query?: {
        months?: number;
    }, { signal }?: Abortable) => Promise<{
        rows: {
            month: string;
            repository: string;
            costUsd: number;
            runs: number;
            proven: number;
            checked: number;
            unproven: number;
            pullRequests: number;
            merged: number;
            mergedShare: number | null;
        }[];
    }>;
    events: (id: string, options?: {
        after?: number;
        signal?: AbortSignal;
    }) => AsyncGenerator<RunEvent>;
    /** The run, once it has ended. */
    waitForRun(id: string, options?: {
        signal?: AbortSignal;
    }): Promise<RunView>;
};
export type Client = ReturnType<typeof createClient>;
export {};
