import coerce from 'semver/functions/coerce.js';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import type { Machine } from '../../contract/machine.ts';
import { type PinnedToolchain, pinnedToolchains } from '../../ecosystems/toolchains.ts';
import { OFFLINE } from '../../sandbox/network.ts';
import { openSandbox } from '../../sandbox/open.ts';
import { lend } from '../../workspace/sandboxes.ts';
import type { LocalRepository } from '../repository.ts';
import { type Finding, failed, ok, skipped, warning } from './finding.ts';

const TIMEOUT_MS = 30_000;

const SETUP_ACTIONS = {
  node: 'actions/setup-node',
  python: 'actions/setup-python',
  go: 'actions/setup-go',
  rust: '`rustup toolchain install`',
  java: 'actions/setup-java',
} satisfies Record<PinnedToolchain['tool'], string>;

/** Undefined for a name that is no version, such as `lts/*` or `stable`. */
function rangeOf({ tool, version }: Pick<PinnedToolchain, 'tool' | 'version'>): string | undefined {
  // Vendors number Java's updates differently, so only the feature release counts: temurin-21.0.2, 17.0.9-tem.
  if (tool === 'java') return /(?:^|-)(?:1\.)?(\d+)/.exec(version)?.[1];
  const range = version
    .replace(/!=[^,]+/g, '')
    .replace(/~=\s*(\d+\.\d+)(?![.\d])/g, '^$1')
    .replace(/~=/g, '~')
    .replace(/==/g, '')
    .replace(/,/g, ' ');
  return (tool === 'python' ? validRange(range) : validRange(version)) ?? undefined;
}

/** The version in what a toolchain prints, after any notice about its options. Java 8 calls itself 1.8. */
export const versionIn = (output: string): string | undefined =>
  coerce(/(?:^v|Python |version go|rustc |version "(?:1\.(?=\d))?)(\d[\d.]*)/m.exec(output)?.[1])?.version;

/** Undefined where the pin cannot be compared. */
export function meetsPin(pin: Pick<PinnedToolchain, 'tool' | 'version'>, installed: string): boolean | undefined {
  const range = rangeOf(pin);
  return range === undefined ? undefined : satisfies(installed, range);
}

function judge(pin: PinnedToolchain, installed: string | undefined): Finding {
  const { tool, version, source, versionCommand } = pin;
  const asked = `${source} asks for ${version}`;
  const remedy = `Put it on PATH; in a workflow, with ${SETUP_ACTIONS[tool]} in a step before Pullwright's.`;
  if (!installed) return failed(tool, `${asked}, and \`${versionCommand}\` fails in the sandbox.`, remedy);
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
  // Go would try to download the version that go.mod names, and then print none.
  const env = { GOTOOLCHAIN: 'local' };
  return lend(openSandbox({ machine, isolation: 'bubblewrap', workspace, network: OFFLINE, env }), (sandbox) =>
    Promise.all(
      pins.map(async (pin) => {
        const { code, output } = await sandbox.run({ cmd: pin.versionCommand, timeoutMs: TIMEOUT_MS });
        return judge(pin, code === 0 ? versionIn(output.head) : undefined);
      }),
    ),
  );
}
