import { readFile, realpath, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { isBelow, isWithin, realPathIfPresent } from '../sandbox/paths.ts';
import type { TrustedReader } from './load.ts';

/**
 * Reads from a caller's own folder. The host does the reading, so a link to what a sandbox would not show counts as
 * absent: anything outside the folder, hidden, or in a `.git`, where credentials are kept.
 */
export function folderReader(folder: string, hiddenPaths: readonly string[] = []): TrustedReader {
  return async (path) => {
    const file = await realpath(join(folder, path)).catch(() => undefined);
    if (!file) return undefined;
    const top = await realpath(folder);
    const hidden = hiddenPaths.flatMap((path) => realPathIfPresent(path) ?? []);
    const isShown =
      isBelow(file, top) &&
      !relative(top, file).split(sep).includes('.git') &&
      !hidden.some((path) => isBelow(path, top) && isWithin(file, path));
    return isShown && (await stat(file)).isFile() ? readFile(file, 'utf8') : undefined;
  };
}
