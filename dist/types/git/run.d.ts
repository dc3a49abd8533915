import type { Machine } from './../contract/machine.js';
interface GitOptions {
    input?: string | Uint8Array;
    env?: Machine['env'];
    /** Travels in the environment, so that no value shows in a process list. */
    config?: Readonly<Record<string, string>>;
    /** Stops git once it has printed this much. */
    maxBytes?: number;
    signal?: AbortSignal | undefined;
}
export interface GitResult {
    code: number | undefined;
    stdout: Buffer;
    stderr: string;
    truncated: boolean;
}
export declare function configEnvironment(config: Readonly<Record<string, string>>): Record<string, string>;
/** The fields of output printed with `-z`. */
export declare const nulSeparated: (output: Buffer | string) => string[];
/** The host's only way to run git: in one git folder, with no working tree, hook, prompt or user configuration. */
export declare class Git {
    #private;
    readonly path: string;
    readonly machine: Machine;
    constructor(path: string, machine: Machine);
    /** Resolves whatever the exit code. */
    attempt(args: readonly string[], options?: GitOptions): Promise<GitResult>;
    bytes(args: readonly string[], options?: GitOptions): Promise<Buffer>;
    text(args: readonly string[], options?: GitOptions): Promise<string>;
    lines(args: readonly string[], options?: GitOptions): Promise<string[]>;
    /** For a command that reads nothing but `objects`. An id always names the same content, so git is asked once. */
    about(objects: readonly string[], args: readonly string[]): Promise<Buffer>;
    /** Lends an index of its own that holds `treeish`, so that concurrent runs never share one. */
    withIndex<Result>(treeish: string, use: (env: Record<string, string>) => Promise<Result>): Promise<Result>;
    /** Excludes other processes too. The kernel drops the lock when its holder dies. */
    exclusively<Result>(use: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}
export {};
