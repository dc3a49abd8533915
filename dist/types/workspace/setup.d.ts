import { UserError } from './../contract/errors.js';
import type { Project } from './../ecosystems/types.js';
import type { Exit, Sandbox } from './../sandbox/types.js';
import type { TestbedOptions, WorkspaceOptions } from './types.js';
interface Failure {
    command: string;
    /** Completes a sentence that starts with the command. */
    problem: string;
    output: string;
    remedy: string;
}
/** A setup command or a service failed. `excerpt` is the repository's output: untrusted text. */
export declare class SetupFailure extends UserError {
    name: string;
    readonly command: string;
    readonly excerpt: string;
    readonly remedy: string;
    /** The message without its excerpt. */
    readonly summary: string;
    constructor({ command, problem, output, remedy }: Failure);
}
export declare const describeExit: ({ code, ending }: Exit) => string;
export declare function runSetup(sandbox: Sandbox, commands: readonly string[], { settings, emit, signal }: WorkspaceOptions, redact?: (text: string) => string): Promise<void>;
/** Gives the failure, where the step failed and the task can do without it. */
export declare function tolerating({ emit, tolerateSetupFailure }: Pick<TestbedOptions, 'emit' | 'tolerateSetupFailure'>, step: Promise<unknown>): Promise<SetupFailure | undefined>;
/** Tells the files that decide what setup does: manifests, and those that its commands name. */
export declare function setupInputs(project: Project): (path: string) => boolean;
export {};
