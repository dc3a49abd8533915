import type { RepoFiles } from './types.ts';

/** Text without the byte order mark and carriage returns that some editors save. */
export const plainText = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

export function withPlainText(files: RepoFiles): RepoFiles {
  const paths = new Set(files.paths);
  return {
    paths: files.paths,
    read: async (path) => (paths.has(path) ? plainText((await files.read(path)) ?? '') : undefined),
  };
}
