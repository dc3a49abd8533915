import { chmod, mkdir, mkdtemp, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Bind } from './mounts.ts';

const SYSTEM_TOOLS = { env: { PATH: '/usr/bin:/bin' }, extendEnv: false } as const;

/** Keeps modification times, which build tools go by, and links as they are. */
export async function scratchCopy(source: string, folder: string): Promise<string> {
  const copy = await mkdtemp(join(folder, 'copy-'));
  const { execa } = await import('execa');
  await execa('cp', ['-a', `${source}/.`, copy], SYSTEM_TOOLS);
  return copy;
}

/** Writes go to disk rather than to memory, where they also outlast a restart of the executor. */
export async function scratchOverlay(source: string, target: string, folder: string): Promise<Bind> {
  const layers = await mkdtemp(join(folder, 'overlay-'));
  const [upper, work] = [join(layers, 'upper'), join(layers, 'work')];
  await Promise.all([mkdir(upper), mkdir(work)]);
  await chmod(upper, (await stat(source)).mode);
  return { source, target, args: ['--overlay-src', source, '--overlay', upper, work, target] };
}

/** Removes a folder that commands have written to. Go's module cache and overlays leave parts that deny their owner. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    await remove();
  } catch {
    const { execa } = await import('execa');
    await execa('chmod', ['-R', 'u+rwX', folder], { ...SYSTEM_TOOLS, reject: false });
    await remove();
  }
}
