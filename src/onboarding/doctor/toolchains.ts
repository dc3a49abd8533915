import type { Machine } from '../../contract/machine.ts';
import { SANDBOX_NEEDS } from '../../ecosystems/list.ts';
import { meetsPin, type PinnedToolchain, pinnedToolchains, versionIn } from '../../ecosystems/toolchains.ts';
import { OFFLINE } from '../../sandbox/network.ts';
import { openSandbox } from '../../sandbox/open.ts';
import { withSandbox } from '../../workspace/sandboxes.ts';
import type { LocalRepository } from '../repository.ts';
import { type Finding, ok, skipped, warning } from './finding.ts';

const TIMEOUT_MS = 30_000;

function judge(pin: PinnedToolchain, installed: string | undefined): Finding {
  const { version, source } = pin;
  const { tool, versionCommand, setupAction } = pin.toolchain;
  const asked = `${source} asks for ${version}`;
  const remedy = `Setup will try to fetch it. To be sure, put it on PATH; in a workflow, with ${setupAction}.`;
  if (!installed) return warning(tool, `${asked}, and \`${versionCommand}\` fails in the sandbox.`, remedy);
  const meets = meetsPin(pin, installed);
  if (meets === undefined) return skipped(tool, `${asked}, which is no number.`, `Check that ${installed} will do.`);
  return meets
    ? ok(tool, `${installed}; ${asked}`)
    : warning(tool, `${asked}, and the sandbox has ${installed}.`, remedy);
}

/** Asks in a sandbox on the repository: that is where commands run, and version managers answer by the folder. */
export async function checkToolchains({ root, files }: LocalRepository, machine: Machine): Promise<Finding[]> {
  const pins = await pinnedToolchains(files);
  if (pins.length === 0) return [];
  const workspace = { hostPath: root, path: root, access: 'read-only', protectGit: true } as const;
  return withSandbox(
    openSandbox({ machine, toolchains: SANDBOX_NEEDS, isolation: 'bubblewrap', workspace, network: OFFLINE, env: {} }),
    (sandbox) =>
      Promise.all(
        pins.map(async (pin) => {
          const { code, output } = await sandbox.run({ cmd: pin.toolchain.versionCommand, timeoutMs: TIMEOUT_MS });
          return judge(pin, code === 0 ? versionIn(pin.toolchain, output.head) : undefined);
        }),
      ),
  );
}
