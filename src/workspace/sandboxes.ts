import { SANDBOX_NEEDS } from '../ecosystems/list.ts';
import { NO_HOSTS } from '../ecosystems/reports/types.ts';
import type { Project } from '../ecosystems/types.ts';
import { networkFor, OFFLINE } from '../sandbox/network.ts';
import { openSandbox } from '../sandbox/open.ts';
import type { Mount, Sandbox, SandboxSpec } from '../sandbox/types.ts';
import type { WorkFolders } from './folders.ts';
import type { WorkspaceOptions } from './types.ts';

/** What a sandbox shows. */
export type Mounts = Pick<SandboxSpec, 'workspace' | 'home' | 'readOnlyPaths'>;

/** What a sandbox may reach, and the variables that go with that. */
export type Reach = Pick<SandboxSpec, 'network' | 'env' | 'logins'>;

export const SEALED: Reach = Object.freeze({ network: OFFLINE, env: {} });

export const isIsolated = ({ permissionMode }: WorkspaceOptions): boolean => permissionMode !== 'full-access';

export const open = (options: WorkspaceOptions, mounts: Mounts, reach: Reach): Promise<Sandbox> =>
  openSandbox({
    machine: options.machine,
    toolchains: SANDBOX_NEEDS,
    isolation: isIsolated(options) ? 'bubblewrap' : 'none',
    ...mounts,
    ...reach,
  });

export async function withSandbox<Result>(opening: Promise<Sandbox>, use: (sandbox: Sandbox) => Promise<Result>) {
  const sandbox = await opening;
  try {
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}

/** Only a throwaway copy of the workspace needs one of home too: a read-only run may still fill its caches. */
export function mountsOf(options: WorkspaceOptions, folders: WorkFolders, access: Mount['access']): Mounts {
  return {
    workspace: { hostPath: folders.workspace, path: isIsolated(options) ? '/workspace' : folders.workspace, access },
    home: { hostPath: folders.home, access: access === 'scratch' ? 'scratch' : 'read-write' },
  };
}

/** For the model and the proof. */
export function workingReach(options: WorkspaceOptions, project?: Project): Reach {
  const { settings, policy } = options;
  const network = networkFor(settings, policy);
  const reachesNothing = isIsolated(options) && !network.public && network.hosts.length === 0;
  return {
    network,
    env: {
      ...(reachesNothing && { [NO_HOSTS]: '1' }),
      ...project?.env,
      ...(!network.public && project?.offlineEnv),
      ...settings.env,
    },
  };
}
