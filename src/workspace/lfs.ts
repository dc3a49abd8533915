import { constants, copyFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lfsObjectPath } from '../git/lfs.ts';
import type { Mirror } from '../git/mirror.ts';
import type { Entry } from '../git/read.ts';
import { firstOf } from './script.ts';
import type { WorkspaceOptions } from './types.ts';

const MAX_CHECKOUT_BYTES = 500 * 2 ** 20;

export type LfsOptions = Pick<WorkspaceOptions, 'policy' | 'emit' | 'signal'> & { mirror: Mirror };

const withInput = (script: string) =>
  `file=$(mktemp) && cat >"$file" && ${script}; status=$?; rm -f "$file"; exit $status`;

/**
 * Stands in for Git LFS, which a machine may lack and a sandbox could not log in to. An edited file stays whole, where
 * Git LFS would make a new pointer: the proof needs its content, and nothing would upload it.
 */
export const LFS_FILTER = {
  'filter.lfs.smudge': withInput(
    String.raw`{ cat ".git/lfs/objects/$(sed -nE '2{s|^oid sha256:((\w\w)(\w\w)\w{60})$|\2/\3/\1|p;q}' "$file")" 2>/dev/null || cat "$file"; }`,
  ),
  'filter.lfs.clean': withInput(
    `if git cat-file blob :0:%f 2>/dev/null | head -c 1024 | grep -qax "oid sha256:$(sha256sum <"$file" | cut -c1-64)"; then git cat-file blob :0:%f; else cat "$file"; fi`,
  ),
};

/** Fetches the content of the Git LFS files among a tree's entries, and tells the reader of any that it cannot. */
async function fetchLfsFiles(
  { mirror, policy, emit, signal }: LfsOptions,
  files: { treeish: string; entries: ReadonlyMap<string, Entry>; maxBytes: number },
) {
  const { fetched, missing } = await mirror.fetchLfsFiles({ ...files, privateHosts: policy.privateHosts, signal });
  for (const [why, group] of Map.groupBy(missing, (file) => file.why)) {
    const paths = firstOf(group.map(({ path }) => path));
    emit('run.notice', { text: `Tests see only the Git LFS pointer of ${paths}: ${why}.` });
  }
  return { fetched, isComplete: missing.length === 0 };
}

/** Puts the trees' objects where the filter, and Git LFS itself, look for them. False where some are missing. */
export async function seedLfsObjects(options: LfsOptions, gitFolder: string, trees: readonly string[]) {
  let hasAll = true;
  for (const treeish of trees) {
    const entries = await options.mirror.entries(treeish);
    const { fetched, isComplete } = await fetchLfsFiles(options, { treeish, entries, maxBytes: MAX_CHECKOUT_BYTES });
    hasAll &&= isComplete;
    for (const { oid, content } of fetched) {
      const path = lfsObjectPath(gitFolder, oid);
      await mkdir(dirname(path), { recursive: true });
      await copyFile(content, path, constants.COPYFILE_FICLONE);
    }
  }
  return hasAll;
}
