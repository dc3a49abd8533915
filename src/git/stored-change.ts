import type { StoredChange } from '../contract/stored-change.ts';
import { fetchRevision } from './fetch.ts';
import { treeOf } from './read.ts';
import type { Connection } from './remote.ts';
import type { Git } from './run.ts';
import { importTree, packOf } from './transfer.ts';

export async function exportChange(git: Git, base: string, tree: string): Promise<StoredChange> {
  const pack = await packOf(git, [tree, `^${await treeOf(git, base)}`]);
  return { base, tree, pack: pack.toString('base64') };
}

export async function restoreChange(connection: Connection, { base, tree, pack }: StoredChange): Promise<string> {
  await fetchRevision(connection, base);
  return importTree(connection.git, tree, Buffer.from(pack, 'base64'));
}
