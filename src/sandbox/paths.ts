import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const MAX_LINKS = 40;

/** Whether an absolute, normalised path is the folder or lies below it. */
export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);

export const isBelow = (path: string, folder: string): boolean => path !== folder && isWithin(path, folder);

export function realPathIfPresent(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The real path of a file that need not exist yet, dangling links included. */
export function destinationOf(path: string, links = 0): string {
  const real = realPathIfPresent(path);
  if (real) return real;
  if (links > MAX_LINKS) throw Object.assign(new Error(`${path} is a loop of symbolic links.`), { code: 'ELOOP' });
  const folder = destinationOf(dirname(path), links);
  const entry = join(folder, basename(path));
  const isLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, readlinkSync(entry)), links + 1) : entry;
}
