import type { Limits, Prices, SandboxMode } from './settings.js';
/** What an operator allows. A repository or a request can tighten these and never loosen them. */
export interface OperatorPolicy {
    /** The models that may be chosen; the first stands in for the default. Any, when absent. */
    models?: readonly string[];
    /** A price of zero defeats every cap, so a repository's own `prices` count only where this says so. */
    prices?: Prices | 'repository';
    limits?: Partial<Limits>;
    /** The widest network that a run may have. */
    sandboxMode?: SandboxMode;
    allowFullAccess: boolean;
    /** Loopback and private `network.allow` entries that take effect: all of them, or those listed. */
    privateHosts: 'any' | readonly string[];
}
/** Whoever runs the Action or the CLI owns the machine, and so is its operator. */
export declare const OWN_MACHINE: OperatorPolicy;
