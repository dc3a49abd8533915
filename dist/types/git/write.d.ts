import { type Person } from './history.js';
import { type Entry } from './read.js';
import type { Connection } from './remote.js';
import { type Git } from './run.js';
export declare const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
export type Replacement = 
/** The mode is kept from the base when absent. Null deletes. */
{
    path: string;
    content: string | Uint8Array | null;
    mode?: string;
}
/** An object that the mirror has, such as a change's `after`. Undefined deletes. */
 | {
    path: string;
    entry: Entry | undefined;
};
export interface NewCommit {
    tree: string;
    parents: readonly string[];
    message: string;
    author: Person;
    /** The author, when absent. */
    committer?: Person;
    /** ISO 8601. With a fixed date, a repeated call gives the same commit. */
    date?: string;
}
export interface Merge {
    /** Holds conflict markers where there are conflicts. */
    tree: string;
    conflicts: string[];
}
export declare function buildTree(git: Git, base: string, replacements: readonly Replacement[]): Promise<string>;
export declare function commitTree(git: Git, { tree, parents, message, author, committer, date }: NewCommit): Promise<string>;
export declare const HOST_IDENTITY: Person;
/** A commit that is never published, for the git commands that will not take a tree. */
export declare function wrapTree(git: Git, treeish: string, parents?: readonly string[]): Promise<string>;
export declare function mergeCommits(connection: Connection, ours: string, theirs: string): Promise<Merge>;
export declare function mergeTrees(git: Git, trees: {
    base: string;
    ours: string;
    theirs: string;
}): Promise<Merge>;
