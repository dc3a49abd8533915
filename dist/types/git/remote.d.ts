import { UserError } from './../contract/errors.js';
import type { Git, GitResult } from './run.js';
export interface Remote {
    /** An HTTP address, or the absolute path of a git folder. */
    url: string;
    token?(options?: {
        refresh?: boolean;
    }): Promise<string>;
}
export interface Connection {
    git: Git;
    remote: Remote | undefined;
}
interface RemoteOptions {
    env?: Record<string, string>;
    signal?: AbortSignal | undefined;
}
/** The remote has no such ref or commit, as after a branch is deleted. */
export declare class MissingRevision extends UserError {
    name: string;
}
/**
 * `upload-pack` is the one git command that is made to serve an untrusted repository, whoever owns it. Without
 * `--strict` it prefers a `.git` inside the folder that it is given, which could lead anywhere.
 */
export declare const LOCAL_UPLOAD_PACK = "--upload-pack=git -c safe.directory='*' upload-pack --strict";
/** Runs a command that talks to the remote. A refused token is renewed once. */
export declare function callRemote({ git, remote }: Connection, command: 'fetch' | 'ls-remote' | 'push', { flags, refs, ...options }: RemoteOptions & {
    flags: readonly string[];
    refs: readonly string[];
}): Promise<GitResult>;
export declare const unreachable: ({ remote }: Connection, { stderr }: GitResult) => UserError;
/** The commit that a full ref, a branch, a tag or `HEAD` names on the remote now. A branch wins over a tag. */
export declare function lookup(connection: Connection, ref: string, signal?: AbortSignal): Promise<string | undefined>;
/** Explains why `revision` could not be found. */
export declare function missing(connection: Connection, revision: string): Promise<UserError>;
export {};
