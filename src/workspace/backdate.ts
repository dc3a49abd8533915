import { type FoundRoot, fromTop } from '../ecosystems/roots.ts';
import type { Project } from '../ecosystems/types.ts';
import { withPackageManagers } from './installing.ts';
import type { Mounts } from './sandboxes.ts';
import type { TestbedOptions } from './types.ts';

/** Takes a past commit's packages back to its date, and gives the commands that moved any. */
export async function backdate(
  options: TestbedOptions,
  { roots, mounts, project }: { roots: readonly FoundRoot[]; mounts: Mounts; project: Project },
): Promise<string[]> {
  const { asOf, settings, modelSetup, signal } = options;
  const commands = roots.flatMap((root) => fromTop(root, [root.ecosystem.backdate ?? []].flat()));
  if (!asOf || settings.setup || modelSetup || commands.length === 0) return [];
  return withPackageManagers(options, { mounts, project }, async (sandbox) => {
    const moving: string[] = [];
    for (const command of commands) {
      const cmd = `{ ${command}; } 2>/dev/null`;
      const { code, output } = await sandbox.run({ cmd, timeoutMs: settings.limits.minutes * 60_000, signal });
      if (code === 0 && output.head.trim()) moving.push(command);
    }
    return moving;
  });
}
