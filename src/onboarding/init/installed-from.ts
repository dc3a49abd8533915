import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { Machine } from '../../contract/machine.ts';
import { originUrl, resolveLocal } from '../../git/local.ts';
import { repositoryRoot } from '../../git/repository-root.ts';
import type { Address } from '../address.ts';
import { parseOrigin } from '../repository.ts';

const lockfileSchema = z.object({ packages: z.record(z.string(), z.object({ resolved: z.string().optional() })) });

/**
 * The repository and commit that the package in `folder` came from, if that is on `serverUrl`. On any other server, the
 * same name may be someone else's.
 */
export async function installedFrom(folder: string, serverUrl: string, machine: Machine): Promise<Address | undefined> {
  const [remote, ref] = await (repositoryRoot(folder) === folder ? cloneOf(folder, machine) : recordedByNpm(folder));
  const origin = remote ? parseOrigin(remote) : undefined;
  if (!ref || origin?.serverUrl !== serverUrl) return undefined;
  return { repository: `${origin.repository.owner}/${origin.repository.name}`, ref };
}

/** A commit that was never pushed is of no use to a workflow, so the upstream branch's comes first. */
async function cloneOf(folder: string, machine: Machine): Promise<(string | undefined)[]> {
  const commit = (await resolveLocal(folder, machine, '@{upstream}')) ?? (await resolveLocal(folder, machine, 'HEAD'));
  return [await originUrl(folder, machine), commit];
}

/** For a git URL, npm and npx note `git+ssh://host/owner/name.git#commit`. A global install notes nothing. */
async function recordedByNpm(folder: string): Promise<string[]> {
  const text = await readFile(join(dirname(folder), '.package-lock.json'), 'utf8').catch(() => '{}');
  const { resolved = '' } =
    lockfileSchema.safeParse(JSON.parse(text)).data?.packages[`node_modules/${basename(folder)}`] ?? {};
  return resolved.startsWith('git+') ? resolved.slice('git+'.length).split('#') : [];
}
