import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { RepoFiles } from './types.ts';

// Here a folder is a path from the top of the repository with no trailing slash, and the top itself is ''.

/** A manifest below one of these is a sample or someone else's code, unless a workspace lists it. */
const NOT_PROJECTS =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[_-]party|_*fixtures?_*|testdata|tests?|__tests__|_?examples?|samples?|demos?|templates?|docs?|bench(es|marks?)?|fuzz|dist)\//;

export function joinPath(...parts: string[]): string {
  const path = posix.join(...parts).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

export const folderOf = (path: string): string => joinPath(posix.dirname(path));

/** The folder and each one above it, up to the top. */
export const foldersAround = (folder: string): string[] =>
  folder === '' ? [''] : [folder, ...foldersAround(folderOf(folder))];

export const contains = (folder: string, path: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

export const relativeTo = (folder: string, path: string): string => (folder ? path.slice(folder.length + 1) : path);

/** The items whose folder is the nearest one around `path`. */
export function nearest<Item extends { folder: string }>(items: readonly Item[], path: string): Item[] {
  const around = items.filter(({ folder }) => contains(folder, path));
  const depth = Math.max(...around.map(({ folder }) => folder.length));
  return around.filter(({ folder }) => folder.length === depth);
}

/** Every folder that holds a file with such a name, outer ones first. */
function foldersWith(files: RepoFiles, name: RegExp): string[] {
  const folders = files.paths.filter((path) => name.test(posix.basename(path))).map(folderOf);
  return [...new Set(folders)].sort();
}

export const projectFolders = (files: RepoFiles, manifest: RegExp): string[] =>
  foldersWith(files, manifest).filter((folder) => !NOT_PROJECTS.test(`${folder}/`));

/** The folders with a manifest that a workspace's globs list, relative to it. A leading `!` excludes. */
export function memberFolders(files: RepoFiles, root: string, manifest: RegExp, globs: readonly string[]): string[] {
  const cleaned = (list: string[]) => list.map((glob) => joinPath(glob.replace(/^!/, ''))).filter(Boolean);
  const included = cleaned(globs.filter((glob) => !glob.startsWith('!')));
  if (included.length === 0) return [];
  const ignore = [...cleaned(globs.filter((glob) => glob.startsWith('!'))), '**/node_modules/**'];
  const isListed = picomatch(included, { ignore });
  const inside = foldersWith(files, manifest).filter((folder) => folder !== root && contains(root, folder));
  return inside.map((folder) => relativeTo(root, folder)).filter((folder) => isListed(folder));
}

export const outermost = (folders: readonly string[]): string[] =>
  folders.filter((folder) => !folders.some((other) => other !== folder && contains(other, folder)));

/** One folder of a tree. */
export interface Folder {
  path: string;
  has(name: string): boolean;
  /** Empty for a missing file. */
  read(name: string): Promise<string>;
}

export const openFolder = (files: RepoFiles, path: string): Folder => ({
  path,
  has: (name) => files.paths.includes(joinPath(path, name)),
  read: async (name) => (await files.read(joinPath(path, name))) ?? '',
});
