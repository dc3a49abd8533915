import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** The top of the working tree that holds `path`. */
export function repositoryRoot(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRoot(dirname(folder));
}

/** The checked-out commit, if there is one. Not through `Git`, whose loading would delay a run's first request. */
export async function headOf(root: string, programFolders: readonly string[]): Promise<string | undefined> {
  const options = { cwd: '/', env: { PATH: programFolders.join(':'), GIT_DIR: join(root, '.git') } };
  return promisify(execFile)('git', ['rev-parse', '--verify', '--quiet', 'HEAD'], options).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}
