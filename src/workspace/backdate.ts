import { type FoundRoot, fromTop } from '../ecosystems/roots.ts';
import type { Project } from '../ecosystems/types.ts';
import { withPackageManagers } from './installing.ts';
import type { Mounts } from './sandboxes.ts';
import { outputOf } from './setup.ts';
import type { TestbedOptions } from './types.ts';

/** Takes a past commit's packages back to its date, and gives the commands that moved any. */
export async function backdate(
  options: TestbedOptions,
  { roots, mounts, projectNow }: { roots: readonly FoundRoot[]; mounts: Mounts; projectNow(): Promise<Project> },
): Promise<string[]> {
  const { asOf, settings, modelSetup } = options;
  const commands = roots.flatMap((root) => fromTop(root, [root.ecosystem.backdate ?? []].flat()));
  if (!asOf || settings.setup || modelSetup || commands.length === 0) return [];
  return withPackageManagers(options, { mounts, project: await projectNow() }, async (sandbox) => {
    const moving: string[] = [];
    for (const command of commands) {
      if ((await outputOf(sandbox, `{ ${command}; } 2>/dev/null`, options)).trim()) moving.push(command);
    }
    return moving;
  });
}
