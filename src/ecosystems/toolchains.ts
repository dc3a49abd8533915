import coerce from 'semver/functions/coerce.js';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import type { Toolchain } from './ecosystem.ts';
import { openFolder } from './folders.ts';
import { ECOSYSTEMS } from './list.ts';
import { readToml, tableField, valueAt } from './manifests.ts';
import { withPlainText } from './text.ts';
import type { RepoFiles } from './types.ts';

export interface PinnedToolchain {
  toolchain: Toolchain;
  /** As the repository wrote it: `20`, `>=3.11`, `lts/*`. A bare minimum, as in go.mod, is given as `>=1.22`. */
  version: string;
  /** The file that pins it. */
  source: string;
}

const versionManagers = ({ tool, alias = tool }: Toolchain): Toolchain['pins'] => ({
  '.tool-versions': (text) => new RegExp(`^(?:${tool}|${alias})[ \\t]+(\\S+)`, 'm').exec(text)?.[1],
  'mise.toml': (text) => valueAt(readToml(tableField, text), `tools.${tool}`),
});

/** The toolchain versions that files at the top of the repository ask for. */
export async function pinnedToolchains(files: RepoFiles): Promise<PinnedToolchain[]> {
  const top = openFolder(withPlainText(files), '');
  const pins = ECOSYSTEMS.flatMap(({ toolchain }) => toolchain ?? []).flatMap((toolchain) =>
    Object.entries({ ...toolchain.pins, ...versionManagers(toolchain) }).map(async ([source, read]) => {
      const version = read(await top.read(source));
      return typeof version === 'string' ? [{ toolchain, version, source }] : [];
    }),
  );
  return (await Promise.all(pins)).flat();
}

/** The version in what a toolchain prints, after any notice about its options. */
export const versionIn = ({ versionPattern }: Toolchain, output: string): string | undefined =>
  coerce(versionPattern.exec(output)?.[1])?.version;

/** Undefined for a name that is no version, such as `lts/*` or `stable`. */
export function meetsPin(
  { toolchain, version }: Omit<PinnedToolchain, 'source'>,
  installed: string,
): boolean | undefined {
  const range = validRange(toolchain.rangeOf?.(version) ?? version);
  return range === null ? undefined : satisfies(installed, range);
}
