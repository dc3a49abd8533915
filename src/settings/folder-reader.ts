import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { TrustedReader } from './load.ts';

/** Reads from a caller's own folder. The host does the reading, so a link that leads out of it counts as absent. */
export function folderReader(folder: string): TrustedReader {
  return async (path) => {
    const file = await realpath(join(folder, path)).catch(() => undefined);
    if (!file?.startsWith(join(await realpath(folder), sep)) || !(await stat(file)).isFile()) return undefined;
    return readFile(file, 'utf8');
  };
}
