import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Machine } from '../contract/machine.ts';
import { realPathIfPresent } from '../sandbox/paths.ts';
import { localAlternates, localGitFolders } from './local.ts';

/**
 * Every real path that the host's git may read or write for a caller's repository. Whoever can write a `.git` can send
 * it elsewhere: by a `gitdir` or `commondir` file, by borrowed objects, or by a link at any depth.
 */
export async function* reachOf(workdir: string, machine: Machine): AsyncGenerator<string> {
  const seen = new Set<string>();
  async function* follow(path: string): AsyncGenerator<string> {
    const real = realPathIfPresent(path);
    if (!real || seen.has(real)) return;
    seen.add(real);
    yield real;
    yield* linksIn(real);
  }
  async function* linksIn(folder: string): AsyncGenerator<string> {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (isHooks(path)) continue;
      if (entry.isSymbolicLink()) yield* follow(path);
      else if (entry.isDirectory()) yield* linksIn(path);
    }
  }
  const folders = await localGitFolders(workdir, machine);
  // The host runs no hook, and hooks are often links to a shared folder.
  const isHooks = (path: string) => folders.some((folder) => path === join(folder, 'hooks'));
  for (const folder of folders) yield* follow(folder);
  for (const folder of await localAlternates(workdir, machine)) yield* follow(folder);
}
