import { type Connection } from './remote.js';
import type { Git } from './run.js';
export interface FetchOptions {
    /** Commits of history, counting the tip. One when absent. */
    depth?: number;
    signal?: AbortSignal;
}
export declare const asLines: (rows: readonly string[]) => string;
/** The commits among those that `revisions` list whose parents have not been fetched. */
export declare function boundariesOf(git: Git, revisions: readonly string[]): Promise<string[]>;
/** Fetches `depth` commits below each boundary. False when the remote had no more to give. */
export declare function deepen(connection: Connection, boundaries: readonly string[], options: FetchOptions): Promise<boolean>;
export declare function fetchRevision(connection: Connection, revision: string, options?: FetchOptions): Promise<string>;
