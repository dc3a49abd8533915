export type Environment = Readonly<Record<string, string | undefined>>;
/** The machine that a run works on, as its entry point saw it. */
export interface Machine {
    /** The host's own variables. Only an allow-list of them reaches a child process. */
    env: Environment;
    /** Paths that no sandbox may see, even below a folder that it mounts: keys, databases, other runs. */
    hiddenPaths: readonly string[];
}
