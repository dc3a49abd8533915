import type { Machine } from '../contract/machine.ts';

export interface NetworkPolicy {
  /** Any public address. */
  public: boolean;
  /** Hosts (`name`, `*.domain`, `name:port`) that may be reached at a public address. */
  hosts: readonly string[];
  /** Hosts that may also be loopback or private. `localhost:PORT` is forwarded as raw TCP. */
  privateHosts: readonly string[];
}

export interface RegistryLogin {
  /** The registry's address. A credential travels in the clear only where this says `http`. */
  url: string;
  /** The value of the `Authorization` header. */
  authorization: string;
}

export interface Mount {
  hostPath: string;
  /** `scratch` is writable, and every write is dropped when the sandbox closes. */
  access: 'read-only' | 'read-write' | 'scratch';
}

export interface SandboxLimits {
  /** For one command, with everything that it started. */
  memoryBytes: number;
  processes: number;
  tmpBytes: number;
  /** What is saved of one command's output, and of all commands' together. */
  outputFileBytes: number;
  savedOutputBytes: number;
}

/** What one language's tools need from the machine in order to work inside. */
export interface ToolchainNeeds {
  /** The host's variables that are passed on. Those of the first two kinds name paths, which are shown too. */
  folderVariables?: readonly string[];
  certificateVariables?: readonly string[];
  inheritedVariables?: readonly string[];
  /** Folders of the real home to show, each perhaps with the variable that points there. */
  homeFolders?: readonly { path: string; variable?: string }[];
  /** Paths that mark a folder as one installed toolchain. */
  prefixMarks?: readonly string[];
  etcEntries?: RegExp;
  /** Files that may hold a login, absolute or below a toolchain's folder, with the text that commands see instead. */
  credentialFiles?: Readonly<Record<string, string>>;
  /** Variables that follow from all the others. `folder` takes files for commands to read. */
  variables?(sandbox: {
    env: Readonly<Record<string, string>>;
    proxyUrl: string | undefined;
    /** The machine's own bundle of certificate authorities. */
    bundle: string | undefined;
    folder: { hostPath: string; path: string };
  }): Promise<Record<string, string> | undefined>;
}

export interface SandboxSpec {
  machine: Machine;
  toolchains: readonly ToolchainNeeds[];
  /** `none` is `full-access`: the same executor and a scrubbed environment, straight on the host. */
  isolation: 'bubblewrap' | 'none';
  workspace: Mount & {
    /** Where commands see the workspace. */
    path: string;
    /** For a caller's own folder: `.git` is read-only, and credentials stored in it are hidden. */
    protectGit?: boolean;
    /** For a run in a subfolder: the repository around it, shown read-only. `protectGit` then applies to its `.git`. */
    repositoryRoot?: string;
  };
  /** An empty private folder when absent. */
  home?: Mount;
  /** More host folders to show, read-only, at the same path. */
  readOnlyPaths?: readonly string[];
  network: NetworkPolicy;
  /** Registries that the proxy logs in to, for reading only. Without isolation there is no proxy. */
  logins?: readonly RegistryLogin[] | undefined;
  env: Readonly<Record<string, string>>;
  limits?: Partial<SandboxLimits>;
}

export interface Command {
  /** A line for the shell, or a program and its arguments. */
  cmd: string | readonly string[];
  /** Relative to the workspace, and refused outside it. */
  workdir?: string;
  env?: Readonly<Record<string, string>>;
  /** Folders of the workspace that go first on `PATH`. The repository decides what they hold. */
  toolFolders?: readonly string[];
  stdin?: string | Uint8Array;
  tty?: boolean;
  timeoutMs?: number;
  /** Hosts that this command alone may reach, at public addresses, until it exits. */
  grantedHosts?: readonly string[];
  /** The same for a whole policy, such as setup's. It forwards no local ports. */
  grantedNetwork?: NetworkPolicy;
  signal?: AbortSignal;
}

export interface Exit {
  /** Null when the command did not exit by itself. */
  code: number | null;
  ending:
    | 'exited'
    | 'signalled'
    | 'timed-out'
    | 'cancelled'
    | 'out-of-memory'
    | 'too-many-processes'
    | 'out-of-disk'
    | 'sandbox-lost';
  durationMs: number;
}

/** Standard output and error as they interleaved. Memory is bounded: past a limit, only both ends are held. */
export interface Output {
  head: string;
  /** Empty when `head` is everything. */
  tail: string;
  bytes: number;
  /** Where commands can read the whole of it. */
  path: string;
}

export interface CommandResult extends Exit {
  output: Output;
}

export interface RunningCommand {
  readonly exited: Promise<Exit>;
  write(chars: string): Promise<void>;
  /** What was printed since the last call. */
  takeOutput(): Promise<Output>;
  kill(): Promise<void>;
}

export type FileWrite =
  | { path: string; content: Uint8Array /** Kept from the existing file when absent. */; mode?: number }
  | { path: string; content: null };

export interface FileContent {
  content: Uint8Array;
  size: number;
  mode: number;
}

/** A request that the sandbox would not or could not carry out. The message is fit for the model. */
export class SandboxRefusal extends Error {
  override name = 'SandboxRefusal';
  /** An errno name such as `ENOENT`, or `OUTSIDE_WORKSPACE`. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Sandbox {
  /** The workspace's path, as commands see it. */
  readonly root: string;
  run(command: Command): Promise<CommandResult>;
  /** Starts a command whose standard input stays open. */
  start(command: Command): Promise<RunningCommand>;
  /** Reads any file that a command could, from `offset`, up to `maxBytes`. */
  readFile(path: string, range: { offset?: number; maxBytes: number }): Promise<FileContent>;
  /** Writes and deletes inside the workspace: all of them, or none. */
  writeFiles(writes: readonly FileWrite[]): Promise<void>;
  /**
   * Runs a CommonJS script of ours inside, with no process to start, and gives its default export, unchecked. The script
   * must be synchronous. It starts in the workspace, and sees `input` and the commands' `env`.
   */
  evaluate(source: string, input: unknown): Promise<unknown>;
  /** Hosts that the proxy refused since the last call. */
  takeBlockedHosts(): string[];
  /** How many connections its commands have opened to the proxy so far. */
  connections(): number;
  /** Ends everything that the sandbox started. */
  close(): Promise<void>;
}
