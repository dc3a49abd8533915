import { realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, resolve } from 'node:path';
import { UserError } from '../contract/errors.ts';
import { repositoryRoot } from '../git/repository-root.ts';
import { isWithin, realPathIfPresent } from '../sandbox/paths.ts';
import type { ServerContext } from './context.ts';

export class ForbiddenWorkdir extends UserError {}

/** The real path of a folder that runs may work in. Asked again by the worker, since links can change meanwhile. */
export async function resolveWorkdir(workdir: string, { config, folder }: ServerContext): Promise<string> {
  if (!isAbsolute(workdir)) throw new UserError('workdir must be an absolute path.');
  const roots = config.workdirRoots.map((root) => realPathIfPresent(root) ?? resolve(root));
  const isAllowed = (path: string) => roots.some((root) => isWithin(path, root));
  const isHidden = (path: string) => folder.hiddenPaths.some((hidden) => isWithin(path, hidden));
  const outside = new ForbiddenWorkdir('workdir is not inside a folder that PULLWRIGHT_WORKDIR_ROOTS lists.');

  const real = await realpath(workdir).catch(() => undefined);
  if (!real) {
    // Outside the roots, the answer must not tell what exists.
    let above = resolve(workdir);
    while (!realPathIfPresent(above)) above = dirname(above);
    if (!isAllowed(await realpath(above))) throw outside;
    throw new UserError(`workdir ${workdir} does not exist on the server.`);
  }
  if (!isAllowed(real)) throw outside;
  if (!(await stat(real)).isDirectory()) throw new UserError(`workdir ${workdir} is a file. Name a folder.`);

  // A run can read all of the repository around its folder.
  const top = repositoryRoot(real);
  const visible = top ?? real;
  if (!isAllowed(visible)) {
    throw new ForbiddenWorkdir('workdir is part of a repository whose top PULLWRIGHT_WORKDIR_ROOTS does not cover.');
  }
  if (isHidden(real) || isWithin(dirname(folder.temporary), visible)) {
    throw new ForbiddenWorkdir("workdir would show the server's own files. Name a project's folder.");
  }
  if (!top) return real;
  const { reachOf } = await import('../git/reach.ts');
  for await (const path of reachOf(top, { env: config.env, hiddenPaths: folder.hiddenPaths })) {
    if (isAllowed(path) && !isHidden(path)) continue;
    throw new ForbiddenWorkdir(
      "workdir's .git leads to a folder that runs may not use. A worktree's main repository, and any that it borrows objects from, must be inside PULLWRIGHT_WORKDIR_ROOTS too.",
    );
  }
  return real;
}
