import { z } from 'zod';
import { fetchRevision, OBJECT_ID } from './fetch.ts';
import { treeOf } from './read.ts';
import type { Connection } from './remote.ts';
import type { Git } from './run.ts';

/** A change that outlives its mirror: the objects that `tree` has and the commit `base` lacks. */
export const storedChangeSchema = z.object({
  base: z.string().regex(OBJECT_ID),
  tree: z.string().regex(OBJECT_ID),
  pack: z.base64(),
});

export type StoredChange = z.infer<typeof storedChangeSchema>;

export async function packChange(git: Git, base: string, tree: string): Promise<Buffer> {
  const input = `${tree}\n^${await treeOf(git, base)}\n`;
  return git.bytes(['pack-objects', '--revs', '--stdout', '--quiet'], { input });
}

export async function exportChange(git: Git, base: string, tree: string): Promise<StoredChange> {
  return { base, tree, pack: (await packChange(git, base, tree)).toString('base64') };
}

export async function restoreChange(connection: Connection, { base, tree, pack }: StoredChange): Promise<string> {
  await fetchRevision(connection, base);
  await connection.git.bytes(['index-pack', '--stdin', '--strict'], { input: Buffer.from(pack, 'base64') });
  return treeOf(connection.git, tree);
}
