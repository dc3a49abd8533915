export type Environment = Readonly<Record<string, string | undefined>>;
/** The machine that a run works on, as its entry point saw it. */
export interface Machine {
    /** The host's own variables. Only an allow-list of them reaches a child process. */
    env: Environment;
    /** Paths that no sandbox may see, even below a folder that it mounts: keys, databases, other runs. */
    hiddenPaths: readonly string[];
    /** What one run may take of a machine that it shares with others. */
    share?: MachineShare | undefined;
}
export interface MachineShare {
    /** What the commands of one sandbox may add to the disk. */
    diskBytes: number;
    /** The cores that commands run on, by number. They also give way to the host. */
    cpus: readonly number[];
}
/** What a setup needs to reach private registries. */
export interface RegistryCredentials {
    env?: Readonly<Record<string, string>>;
    /** Text by path, relative to the home folder. */
    files?: Readonly<Record<string, string>>;
}
