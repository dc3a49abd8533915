import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';

export type Lock = AsyncDisposable;

const TAKEN = 75;

/**
 * Locks a file or folder among all processes of the machine, or gives undefined after that many seconds. The lock
 * belongs to a descriptor that `flock` only borrows, so the kernel frees it however this process ends.
 */
export async function lock(path: string, kind: 'shared' | 'exclusive', seconds: number): Promise<Lock | undefined> {
  const file = await open(path);
  const args = [`--${kind}`, `--timeout=${seconds}`, `--conflict-exit-code=${TAKEN}`, '0'];
  const flock = spawn('flock', args, { stdio: [file.fd, 'ignore', 'ignore'], env: { PATH: '/usr/bin:/bin' } });
  const [code] = await once(flock, 'exit').catch((error) => [error]);
  if (code === 0) return file;
  await file.close();
  if (code === TAKEN) return undefined;
  throw new Error(`flock, from util-linux, could not lock ${path}: ${code}`);
}
