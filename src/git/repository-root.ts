import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The top of the working tree that holds `path`. */
export function repositoryRoot(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRoot(dirname(folder));
}
