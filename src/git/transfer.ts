import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { StoredChange } from '../contract/stored-change.ts';
import { boundariesOf, fetchRevision } from './fetch.ts';
import { treeOf } from './read.ts';
import type { Connection } from './remote.ts';
import type { Git } from './run.ts';

/** The objects of `revisions`, where `^name` leaves out those that the receiver has. */
export const packOf = (git: Git, revisions: readonly string[]): Promise<Buffer> =>
  git.bytes(['pack-objects', '--revs', '--stdout', '--quiet'], { input: `${revisions.join('\n')}\n` });

/** Takes a tree from an untrusted pack. Git checks each object, and that nothing is missing. */
export async function importTree(git: Git, tree: string, pack: Uint8Array): Promise<string> {
  const { code, stderr } = await git.attempt(['index-pack', '--stdin', '--strict'], { input: pack });
  if (code !== 0) throw new UserError(`Git will not store this change. Undo the part that it names: ${stderr}`);
  return treeOf(git, tree);
}

export async function exportChange(git: Git, base: string, tree: string): Promise<StoredChange> {
  const pack = await packOf(git, [tree, `^${await treeOf(git, base)}`]);
  return { base, tree, pack: pack.toString('base64') };
}

export async function restoreChange(connection: Connection, { base, tree, pack }: StoredChange): Promise<string> {
  await fetchRevision(connection, base);
  return importTree(connection.git, tree, Buffer.from(pack, 'base64'));
}

/** Starts a git folder with its own copy of these objects and their fetched history. It shares no file with the mirror. */
export async function seedGitFolder(git: Git, folder: string, objects: readonly string[], signal: AbortSignal) {
  await mkdir(join(folder, 'objects/pack'), { recursive: true });
  const env = {
    GIT_OBJECT_DIRECTORY: join(folder, 'objects'),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(git.path, 'objects')),
  };
  // Another run may deepen the history between the two steps.
  await git.exclusively(async () => {
    const args = [
      'pack-objects',
      '--revs',
      '--quiet',
      '--delta-base-offset',
      '--window=0',
      join(folder, 'objects/pack/pack'),
    ];
    await git.bytes(args, { env, input: `${objects.join('\n')}\n`, signal });
    const boundaries = await boundariesOf(git, objects);
    if (boundaries.length > 0) await writeFile(join(folder, 'shallow'), `${boundaries.join('\n')}\n`);
  }, signal);
}
