import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';

const SYSTEM_TOOLS = { env: { PATH: '/usr/bin:/bin' }, extendEnv: false } as const;

/** Keeps modification times, which build tools go by, and links as they are. */
export async function scratchCopy(source: string, folder: string): Promise<string> {
  const copy = await mkdtemp(join(folder, 'copy-'));
  const { execa } = await import('execa');
  await execa('cp', ['-a', `${source}/.`, copy], SYSTEM_TOOLS);
  return copy;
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
