import type { RepoFiles } from './../ecosystems/types.js';
import { type Git } from './run.js';
export declare const GITLINK_MODE = "160000";
export declare const SYMLINK_MODE = "120000";
export interface Entry {
    /** As git writes it: `100644`, `100755`, `120000` (a link) or `160000` (a submodule). */
    mode: string;
    id: string;
}
export interface PathChange {
    status: 'added' | 'modified' | 'deleted' | 'renamed';
    path: string;
    /** Differs from `path` only for a rename. */
    oldPath: string;
    before?: Entry;
    after?: Entry;
}
export interface DiffOptions {
    /** Files or folders, taken literally. All when absent. */
    paths?: readonly string[];
    context?: number;
    /** On when absent. */
    renames?: boolean;
    /** Includes binary content, so that `git apply` takes the result. */
    binary?: boolean;
    /** Cuts the text at the last whole line that fits. */
    maxBytes?: number;
}
export declare function treeOf(git: Git, treeish: string): Promise<string>;
export declare function entriesOf(git: Git, treeish: string): Promise<Map<string, Entry>>;
export declare function readBlob(git: Git, name: string, maxBytes?: number): Promise<Buffer | undefined>;
export declare function filesOf(git: Git, treeish: string): Promise<RepoFiles>;
export declare function changesBetween(git: Git, from: string, to: string, { renames }?: {
    renames?: boolean | undefined;
}): Promise<PathChange[]>;
export declare function diffBetween(git: Git, from: string, to: string, options?: DiffOptions): Promise<{
    text: string;
    truncated: boolean;
}>;
export declare function lineCounts(git: Git, from: string, to: string): Promise<{
    path: string;
    added: number;
    deleted: number;
    binary: boolean;
}[]>;
export declare function lfsPaths(git: Git, from: string, to: string): Promise<string[]>;
