import type { EventData } from '../contract/events.ts';
import type { Project } from '../ecosystems/types.ts';
import type { Mirror } from '../git/mirror.ts';
import type { CommandResult, Sandbox } from '../sandbox/types.ts';

/** Where the host runs a tree that nobody has touched since setup. */
export interface Testbed {
  readonly mirror: Mirror;
  /** The commit that was set up. */
  readonly base: string;
  readonly project: Project;
  /** A caller's own folder, whose dependencies are used as they are. */
  readonly inPlace: boolean;
  /**
   * Lends a fresh sandbox on a copy of the snapshot, with `tree` laid over it and the services started. Setup runs
   * again first when the tree changes a manifest, and rejects with `SetupFailure` when it fails.
   */
  withTree<Result>(tree: string, use: (sandbox: Sandbox) => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

/** Where the model works. */
export interface Workspace {
  readonly sandbox: Sandbox;
  /** Lazy, so that a run in place starts at once. */
  project(): Promise<Project>;
  /** Undefined in a folder that is not a git repository. */
  testbed(): Promise<Testbed | undefined>;
  /** Brings the work as it stands into the testbed's mirror and names its tree. Setup's files are left out. */
  captureTree(): Promise<string>;
  /** Files that changed since the last call, by patch or by command. */
  takeFileChanges(): Promise<EventData<'file.changed'>[]>;
  /** Lends a writable sandbox: on a throwaway copy (`scratch`), or on the workspace itself for an approved write. */
  withWritable<Result>(access: 'scratch' | 'read-write', use: (sandbox: Sandbox) => Promise<Result>): Promise<Result>;
  /** Adds dependencies, reaching only the package managers' hosts. */
  install(packages: readonly string[], folder: string, signal: AbortSignal): Promise<CommandResult>;
  close(): Promise<void>;
}
