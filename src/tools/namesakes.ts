import { posix } from 'node:path';
import type { Sandbox } from '../sandbox/types.ts';
import { GIT } from './git.ts';

const MAX_NAMED = 5;

/** What to add to an error about a missing file: a model often has the name right and the folder wrong. */
export async function namesakesOf(path: string, sandbox: Sandbox): Promise<string> {
  const name = posix.basename(path).replace(/[*?[\\]/g, '\\$&');
  const { code, output } = await sandbox.run({ cmd: [...GIT, 'ls-files', '-z', '--', `:(glob,icase)**/${name}`] });
  const paths = code === 0 ? output.head.split('\0').slice(0, -1) : [];
  return paths.length > 0 && paths.length <= MAX_NAMED ? ` Git tracks that name at: ${paths.join(', ')}` : '';
}
