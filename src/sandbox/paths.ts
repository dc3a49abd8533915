import { realpathSync } from 'node:fs';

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
