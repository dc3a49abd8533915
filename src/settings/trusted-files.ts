import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { RepoFiles } from '../ecosystems/types.ts';
import { isBelow, isWithin, realPathIfPresent } from '../sandbox/paths.ts';

/** Reads a file of the repository from a place that is trusted to give instructions. */
export type TrustedReader = (path: string) => Promise<string | undefined>;

/** Names the files in a folder of that place, at any depth, by their paths from the repository's top. */
export type TrustedLister = (folder: string) => Promise<readonly string[]>;

export interface TrustedFiles {
  read: TrustedReader;
  list: TrustedLister;
}

export const filesInTree = ({ paths, read }: RepoFiles): TrustedFiles => ({
  read,
  list: async (folder) => paths.filter((path) => path.startsWith(`${folder}/`)),
});

/**
 * A caller's own folder. The host does the reading, so a link to what a sandbox would not show counts as absent:
 * anything outside the folder, hidden, or in a `.git`, where credentials are kept.
 */
export function filesInFolder(folder: string, hiddenPaths: readonly string[] = []): TrustedFiles {
  async function shown(path: string): Promise<string | undefined> {
    const file = await realpath(join(folder, path)).catch(() => undefined);
    if (!file) return undefined;
    const top = await realpath(folder);
    const hidden = hiddenPaths.flatMap((path) => realPathIfPresent(path) ?? []);
    const isShown =
      isBelow(file, top) &&
      !relative(top, file).split(sep).includes('.git') &&
      !hidden.some((path) => isBelow(path, top) && isWithin(file, path));
    return isShown ? file : undefined;
  }

  async function list(path: string): Promise<string[]> {
    const found = await shown(path);
    const entries = found ? await readdir(found, { withFileTypes: true }).catch(() => []) : [];
    const paths = entries.map(async (entry) => {
      const inner = `${path}/${entry.name}`;
      return entry.isDirectory() ? list(inner) : inner;
    });
    return (await Promise.all(paths)).flat();
  }

  return {
    list,
    async read(path) {
      const file = await shown(path);
      return file && (await stat(file)).isFile() ? readFile(file, 'utf8') : undefined;
    },
  };
}
