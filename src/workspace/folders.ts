import { mkdir, mkdtemp } from 'node:fs/promises';
import { join, resolve } from 'node:path';

/** A working tree and the home folder that goes with it. A sandbox writes both, so the host follows no link in them. */
export interface WorkFolders {
  root: string;
  workspace: string;
  home: string;
}

export const foldersAt = (root: string): WorkFolders => ({
  root,
  workspace: join(root, 'workspace'),
  home: join(root, 'home'),
});

export async function createFolders(root: string): Promise<WorkFolders> {
  const folders = foldersAt(root);
  await mkdir(folders.workspace, { recursive: true });
  await mkdir(folders.home);
  return folders;
}

export async function ownFolderIn(parent: string): Promise<string> {
  await mkdir(parent, { recursive: true });
  return mkdtemp(resolve(parent, 'workspace-'));
}

/** Keeps times, modes and links, and shares blocks where it can. The copy is ours, or no sandbox could write to it. */
export async function copy(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const { execa } = await import('execa');
  const options = { extendEnv: false, env: { PATH: '/usr/bin:/bin' }, ...(signal && { cancelSignal: signal }) };
  await execa(
    'cp',
    ['--archive', '--no-preserve=ownership', '--reflink=auto', '--no-target-directory', '--', from, to],
    options,
  );
}

export async function copyFolders(folders: WorkFolders, root: string, signal?: AbortSignal): Promise<WorkFolders> {
  await copy(folders.root, root, signal);
  return foldersAt(root);
}
