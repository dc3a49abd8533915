// What keeps commands apart from the machine. All else in a sandbox is the same whichever does it.
import { join } from 'node:path';
import type { UserError } from '../contract/errors.ts';
import type { Machine } from '../contract/machine.ts';
import type { Launch } from './connection.ts';
import type { HostVariables } from './environment.ts';
import { realPathIfPresent } from './paths.ts';
import type { Mount, SandboxLimits, SandboxSpec } from './types.ts';

export interface Isolation {
  /** Whether commands have only the proxy for a network, and end when the executor does. */
  readonly confines: boolean;
  /** Its name and version on this machine. Throws a `UserError` where it is missing. */
  describe(machine: Machine): Promise<string>;
  /** The ways to start the executor, best first. The next is made only if the one before does not start. */
  layouts(plan: Plan): AsyncIterable<Layout>;
  /** Explains what a launch printed as it failed. */
  startFailure(complaint: string, launch: Launch): UserError;
}

/** CommonJS, which Node starts sooner than a module. A proof starts several. */
export const EXECUTOR_FILE = 'executor.cjs';
export const PROXY_SOCKET = 'proxy.sock';

/** A spec whose mounts have real paths, and the host folders made for it. */
export interface Plan extends SandboxSpec {
  home: Mount;
  limits: SandboxLimits;
  /** Tells this sandbox's processes from all others. */
  mark: string;
  /** `own` holds the executor and the proxy's socket. All three are removed at the end. */
  folders: { state: string; own: string; output: string };
}

/** How to start the executor, and where things are as it sees them. */
export interface Layout {
  launch: Launch;
  root: string;
  ownFolder: string;
  outputFolder: string;
  proxySocket?: string;
  env: HostVariables;
}

/** The outermost folder whose content is the repository's to choose. */
export const repositoryOf = ({ workspace }: Plan): string =>
  (workspace.repositoryRoot && realPathIfPresent(workspace.repositoryRoot)) || workspace.hostPath;

export const executorArguments = (ownFolder: string): string[] => ['--disable-sigusr1', join(ownFolder, EXECUTOR_FILE)];
