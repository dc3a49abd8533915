import type { Machine } from './../contract/machine.js';
import type { StoredChange } from './../contract/stored-change.js';
import type { RepoFiles } from './../ecosystems/types.js';
import { type FetchOptions } from './fetch.js';
import { type CommitInfo, type CommitRange } from './history.js';
import { type Delivery, type DeliveryResult } from './local.js';
import { type Push, type PushResult } from './push.js';
import { type DiffOptions, type Entry, type PathChange } from './read.js';
import { type Remote } from './remote.js';
import { Git } from './run.js';
import { type Merge, type NewCommit, type Replacement } from './write.js';
/** The bare repository in which the host runs git. No sandbox sees it, and concurrent runs may share it. */
export interface Mirror {
    readonly git: Git;
    /** The remote's address, without a credential. */
    readonly url: string | undefined;
    /** The commit that a full ref, a branch, a tag or `HEAD` names on the remote now. */
    lookup(ref: string, signal?: AbortSignal): Promise<string | undefined>;
    /** Fetches a ref or a commit, unless it is here, and names the commit. Rejects with `MissingRevision`. */
    fetch(revision: string, options?: FetchOptions): Promise<string>;
    push(push: Push): Promise<PushResult>;
    /** Fast-forwards a branch of a caller's local repository. */
    deliver(delivery: Delivery): Promise<DeliveryResult>;
    /** These three take fetched commits, and fetch as much of their history as the answer needs. */
    mergeBase(one: string, other: string, signal?: AbortSignal): Promise<string | undefined>;
    isAncestor(ancestor: string, descendant: string): Promise<boolean>;
    /** Along first parents, newest first. */
    commits(range: CommitRange): Promise<CommitInfo[]>;
    treeOf(treeish: string): Promise<string>;
    /** Follows links that stay inside the tree, and drops a byte order mark. */
    files(treeish: string): Promise<RepoFiles>;
    entries(treeish: string): Promise<Map<string, Entry>>;
    /** Exact bytes, by id or as `treeish:path`. Undefined when absent or over `maxBytes`. */
    readBlob(name: string, maxBytes?: number): Promise<Buffer | undefined>;
    changes(from: string, to: string, options?: {
        renames?: boolean;
    }): Promise<PathChange[]>;
    lineCounts(from: string, to: string): Promise<{
        path: string;
        added: number;
        deleted: number;
        binary: boolean;
    }[]>;
    diff(from: string, to: string, options?: DiffOptions): Promise<{
        text: string;
        truncated: boolean;
    }>;
    /** Added or edited paths that belong in Git LFS. We upload no LFS objects, so such a change must not be pushed. */
    lfsPaths(from: string, to: string): Promise<string[]>;
    buildTree(base: string, replacements: readonly Replacement[]): Promise<string>;
    commit(commit: NewCommit): Promise<string>;
    mergeCommits(ours: string, theirs: string): Promise<Merge>;
    /** Lays the change from `base` to `theirs` over `ours`. */
    mergeTrees(trees: {
        base: string;
        ours: string;
        theirs: string;
    }): Promise<Merge>;
    /** `base` is a commit that the remote has. */
    exportChange(base: string, tree: string): Promise<StoredChange>;
    /** Fetches the change's base, and names its tree. */
    restoreChange(change: StoredChange): Promise<string>;
}
export declare function openMirror(options: {
    path: string;
    machine: Machine;
    remote?: Remote;
}): Promise<Mirror>;
