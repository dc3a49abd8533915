import { filesInFolder } from './trusted-files.ts';

export const folderReader = (folder: string, hiddenPaths?: readonly string[]) =>
  filesInFolder(folder, hiddenPaths).read;
