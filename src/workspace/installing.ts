import { DATE_VARIABLE } from '../ecosystems/recipe.ts';
import { registryAccess } from '../ecosystems/registries.ts';
import type { Project } from '../ecosystems/types.ts';
import { networkFor } from '../sandbox/network.ts';
import type { Sandbox, SandboxSpec } from '../sandbox/types.ts';
import { type Mounts, open, withSandbox } from './sandboxes.ts';
import { runScript } from './script.ts';
import type { WorkspaceOptions } from './types.ts';

interface InstallOptions {
  mounts: Mounts;
  project: Project;
  /** Only for manifests that the model has had no hand in. */
  first?: Pick<SandboxSpec, 'env' | 'logins'>;
  /** For commands that are not known yet. */
  anyLanguage?: boolean;
}

const WRITE_UNLESS_PRESENT = '[ -e "$HOME/$1" ] || { mkdir -p "$(dirname "$HOME/$1")" && cat >"$HOME/$1"; }';

/** Opens a sandbox that reaches the hosts of the machine's own package managers, and those that the settings allow. */
export async function openWithPackageManagers(
  options: WorkspaceOptions,
  { mounts, project, first, anyLanguage }: InstallOptions,
): Promise<Sandbox> {
  const allowed = networkFor(options.settings, options.policy);
  const registries = await registryAccess(
    options.machine,
    anyLanguage ? undefined : [...project.ecosystems, ...project.setup],
  );
  const network = {
    public: Boolean(first),
    hosts: allowed.hosts,
    privateHosts: [...allowed.privateHosts, ...registries.hosts],
  };
  const date = options.asOf ? { [DATE_VARIABLE]: options.asOf } : undefined;
  const reach = { network, env: { ...registries.env, ...project.env, ...date, ...first?.env }, logins: first?.logins };
  const sandbox = await open(options, mounts, reach);
  try {
    for (const [path, stdin] of Object.entries(registries.homeFiles)) {
      await runScript(sandbox, 'configure a package manager', { text: WRITE_UNLESS_PRESENT, args: [path], stdin });
    }
    return sandbox;
  } catch (error) {
    await sandbox.close();
    throw error;
  }
}

export const withPackageManagers = <Result>(
  options: WorkspaceOptions,
  installing: InstallOptions,
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> => withSandbox(openWithPackageManagers(options, installing), use);
