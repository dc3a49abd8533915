import type { ThreadStore } from './../agent/transcript.js';
import type { Approver } from './../contract/approval.js';
import type { EventSink } from './../contract/events.js';
import type { GitHubAccess } from './../contract/github-access.js';
import type { Machine, RegistryCredentials } from './../contract/machine.js';
import { type ModelAccess } from './../contract/model-access.js';
import type { OperatorPolicy } from './../contract/policy.js';
import type { Repository } from './../contract/request.js';
import type { Usage } from './../contract/usage.js';
/** All that an entry point gives to a run, whose parts each get only what they use. Nothing in it comes from a repository or a request. */
export interface Host {
    machine: Machine;
    policy: OperatorPolicy;
    /** `keySource` says where this entry point takes the key from, for the message when it is missing. */
    model: ModelAccess & {
        keySource: string;
    };
    github?: GitHubAccess;
    events: EventSink;
    signal: AbortSignal;
    /** Without one, a thread is rebuilt from its discussion. */
    threads?: ThreadStore;
    approver?: Approver;
    /** Gives settings and `AGENTS.md` for a folder that cannot be trusted to hold its own. */
    trustedFiles?: (path: string) => Promise<string | undefined>;
    /** Finds the skills and scoped instructions among `trustedFiles`: the paths below a folder, at any depth. */
    listTrustedFiles?: (folder: string) => Promise<readonly string[]>;
    /** The repository that a folder is a clone of. Asked only when the folder's settings extend another's. */
    remoteOf?(folder: string): Promise<{
        access: GitHubAccess;
        repository: Repository;
    }>;
    /** Reaches only the setup of a trusted commit. */
    registryCredentials?: RegistryCredentials;
    /** More values to mask, beside the model's key and the GitHub tokens. */
    secrets?: readonly string[];
    /** Runs work below `scratch`. Mirrors and finished setups outlive a run where they are given a folder. */
    folders?: {
        scratch?: string;
        mirrors?: string;
        setups?: string;
    };
    /** Where a person can watch the run. */
    runUrl?: string;
    /** The workflow run that this one is a job of. */
    workflowRunId?: number;
    /** How often GitHub is asked about something that the run waits for. */
    pollMs?: number;
    /** For an entry point with no queue: take turns, and hear `stop`, `approve` and `deny`, through the thread's comments. */
    commentControl?: {
        mayControl(author: string): Promise<boolean>;
    };
    journal?: Journal;
    /** Asked before each model call. Gives the reason when the operator's own budget is spent. */
    outOfFunds?(): string | undefined;
    /** Hears of errors that no person can mend, whose stack the result leaves out. */
    onBug?(error: unknown): void;
}
/** What earlier attempts at the same run left, for an entry point that restarts runs. */
export interface Journal {
    lastEventId: number;
    spent: Usage;
    workedMs: number;
    /** What the thread's other runs cost, as far as they are stored. */
    threadSpentUsd?: number;
    /** Why the run must fail before any work. It is still announced where it was asked for. */
    refusal?: string;
    /** The finished work, when only publishing remains. */
    conclusion?: unknown;
    saveConclusion(conclusion: unknown): Promise<void>;
    /** Another attempt will follow, so a passing fault in publishing rejects and ends nothing. */
    willRetry: boolean;
}
/** The abort reason for a run that another process takes over: it stops without publishing or finishing. */
export declare class RunAbandoned extends Error {
    name: string;
}
export declare const DEFAULT_POLL_MS = 15000;
export declare function requireModelKey({ model }: Pick<Host, 'model'>): void;
