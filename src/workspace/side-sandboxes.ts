import type { Project } from '../ecosystems/types.ts';
import { type Mount, SandboxRefusal } from '../sandbox/types.ts';
import { type Mounts, open, withSandbox, workingReach } from './sandboxes.ts';
import { startServices } from './services.ts';
import type { Workspace, WorkspaceOptions } from './types.ts';

const INSTALL_TIMEOUT_MS = 15 * 60_000;

/** The short-lived sandboxes that work on the model's own files. */
export function sideSandboxes(
  options: WorkspaceOptions,
  mounts: (access: Mount['access']) => Mounts,
  project: () => Promise<Project>,
): Pick<Workspace, 'withWritable' | 'install'> {
  return {
    async withWritable(access, use) {
      return withSandbox(open(options, mounts(access), workingReach(options, await project())), async (sandbox) => {
        if (access === 'scratch') await startServices(sandbox, await project(), options.signal);
        return use(sandbox);
      });
    },

    async install(packages, folder, signal, dev) {
      if (options.permissionMode === 'read-only') {
        throw new SandboxRefusal('EROFS', 'The workspace is read-only, so nothing can be installed.');
      }
      const cmd = (await project()).installCommand(packages, folder, dev);
      if (!cmd) {
        throw new SandboxRefusal(
          'ENOENT',
          `No package manager is known for "${folder}". Name a folder with a manifest.`,
        );
      }
      const { withPackageManagers } = await import('./installing.ts');
      return withPackageManagers(options, { mounts: mounts('read-write'), project: await project() }, (sandbox) =>
        sandbox.run({ cmd, timeoutMs: INSTALL_TIMEOUT_MS, signal }),
      );
    },
  };
}
