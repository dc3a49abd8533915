import type { Connection } from './remote.js';
export interface Person {
    name: string;
    email: string;
}
export interface CommitInfo {
    id: string;
    tree: string;
    /** Empty where the fetched history ends. */
    parents: string[];
    author: Person;
    committer: Person;
    /** ISO 8601. */
    committedAt: string;
    message: string;
}
export interface CommitRange {
    head: string;
    /** Leaves out this commit and its ancestors. */
    since?: string;
    limit: number;
    signal?: AbortSignal;
}
export declare function mergeBase(connection: Connection, one: string, other: string, signal?: AbortSignal): Promise<string | undefined>;
export declare function firstParentCommits(connection: Connection, range: CommitRange): Promise<CommitInfo[]>;
