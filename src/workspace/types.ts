import type { Emit, EventData } from '../contract/events.ts';
import type { Machine, RegistryCredentials } from '../contract/machine.ts';
import type { OperatorPolicy } from '../contract/policy.ts';
import type { PermissionMode, Settings } from '../contract/settings.ts';
import type { Project } from '../ecosystems/types.ts';
import type { Mirror } from '../git/mirror.ts';
import type { CommandResult, Sandbox } from '../sandbox/types.ts';
import type { SetupFailure } from './setup.ts';

/** Where the host runs a tree that nobody has touched since setup. */
export interface Testbed {
  readonly mirror: Mirror;
  /** The commit that was set up. */
  readonly base: string;
  readonly project: Project;
  /** A caller's own folder, whose dependencies are used as they are. */
  readonly inPlace: boolean;
  /** Why `base` could not be set up, where that was tolerated. Every tree is then set up again. */
  readonly setupFailure?: SetupFailure | undefined;
  /**
   * Opens a fresh sandbox on a copy of the snapshot, with `tree` written over it and the services started. Setup runs
   * again first when the tree changes a manifest, and rejects with `SetupFailure` when it fails.
   */
  withTree<Result>(tree: string, use: (sandbox: Sandbox) => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

/** Something that was changed, and that the captured tree does not hold. */
export interface Omission {
  /** A folder's ends in a slash. */
  path: string;
  reason: 'ignored' | 'submodule' | 'repository' | 'empty' | 'large';
  /** False where a command may have left it without anyone's meaning to. */
  deliberate: boolean;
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
  /** What `tree`, which was just captured, leaves out. */
  omissions(tree: string): Promise<Omission[]>;
  /** Runs builds and tests so that what they write never joins the change, and names the paths that were put back. */
  withoutLeftovers<Result>(use: (sandbox: Sandbox) => Promise<Result>): Promise<{ result: Result; restored: string[] }>;
  /** Files that changed since the last call, by patch or by command. */
  takeFileChanges(): Promise<EventData<'file.changed'>[]>;
  /** Opens a writable sandbox: on a throwaway copy (`scratch`), or on the workspace itself for an approved write. */
  withWritable<Result>(access: 'scratch' | 'read-write', use: (sandbox: Sandbox) => Promise<Result>): Promise<Result>;
  /** Adds dependencies, reaching only the package managers' hosts. */
  install(packages: readonly string[], folder: string, signal: AbortSignal, dev?: boolean): Promise<CommandResult>;
  close(): Promise<void>;
}

export interface InPlaceWorkspace extends Workspace {
  /** The commit that is checked out, if any is. */
  head(): Promise<string | undefined>;
  /** A testbed whose base is where HEAD left `ref`, or the default branch when absent. */
  testbedAgainst(ref?: string): Promise<Testbed>;
}

export interface WorkspaceOptions {
  settings: Settings;
  permissionMode: PermissionMode;
  policy: OperatorPolicy;
  machine: Machine;
  /** Scratch space. The workspace keeps its files in a new folder there, and removes it on closing. */
  folder: string;
  /** The date of a past commit, whose CI knew no later package. A live run must see what CI sees today. */
  asOf?: string | undefined;
  emit: Emit;
  signal: AbortSignal;
}

export interface SetupCache {
  folder: string;
  /** Only runs with the same scope share a setup. Name the repository and the branch or pull request. */
  scope: string;
}

export interface TestbedOptions extends WorkspaceOptions {
  mirror: Mirror;
  /** Already fetched. The clone gets as much of its history as the mirror has. */
  commit: string;
  /** The clone's branch. HEAD is detached when absent. */
  branch?: string;
  /** More commits for the clone, by the name that they get under `origin/`. */
  remoteBranches?: Readonly<Record<string, string>>;
  /** For a trusted commit only. They reach its setup and nothing else. */
  registryCredentials?: RegistryCredentials;
  /** Where `commit` holds a model's work: a fetched ancestor that holds none. It is set up first, and gets the credentials. */
  trustedCommit?: string;
  /** Another fetched commit with no model's work in it. A setup of its manifests gets the credentials too. */
  trustedHead?: string;
  setupCache?: SetupCache;
  /** The fetched commit whose workflows give the recipe, where `commit` is not on the default or target branch. */
  recipeCommit?: string | undefined;
  /** Setup commands that a model wrote, in place of all others. */
  modelSetup?: readonly string[] | undefined;
  /** Carry on after a failed setup or service, with a notice. For tasks that can answer without it, or mend it. */
  tolerateSetupFailure?: boolean;
}

export interface CheckoutOptions extends TestbedOptions {
  /** A fetched commit to merge into the model's clone, which is left mid-merge. */
  merge?: string;
  /** For a model that is to find setup commands. */
  reachesRegistries?: boolean;
}

export interface Checkout extends Workspace {
  /** The paths that `merge` left for the model to resolve. */
  readonly conflicts: readonly string[];
  testbed(): Promise<Testbed>;
}
