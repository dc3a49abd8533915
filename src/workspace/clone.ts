import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../contract/errors.ts';
import { localRemotes } from '../git/local.ts';
import type { Mirror } from '../git/mirror.ts';
import type { Tag } from '../git/remote.ts';
import { seedGitFolder } from '../git/transfer.ts';
import { HOST_IDENTITY } from '../git/write.ts';
import { type ConfigEntry, configText } from '../sandbox/git-config.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { WorkFolders } from './folders.ts';
import { LFS_FILTER, seedLfsObjects } from './lfs.ts';
import { objectFormatOf, runScript } from './script.ts';
import { seedSubmodules } from './submodules.ts';
import type { CheckoutOptions } from './types.ts';

const HISTORY_TIMEOUT_MS = 2 * 60_000;

const INITIALISE = `
  commit=$1 branch=$2
  git init --quiet --template= --initial-branch=main
  mkdir -p .git/hooks .git/info
  # Setup makes it in repositories that have no reason to ignore it.
  echo .venv >.git/info/exclude
  git update-ref -z --stdin
  git update-ref --no-deref HEAD "$commit"
  if [ -n "$branch" ]; then
    git update-ref "refs/heads/$branch" "$commit"
    git symbolic-ref HEAD "refs/heads/$branch"
  fi`;

/** What setup did to a path that the merge brings in would make git refuse to start. */
const MERGE = `
  incoming() { git diff --name-only -z --no-renames --ignore-submodules --diff-filter="$1" "HEAD...$theirs"; }
  theirs=$1
  incoming A | { grep -zvxFf <(git ls-files -z | tr '\\0' '\\n') || true; } | xargs -0r rm -f --
  incoming a | git checkout-index --force --quiet -z --stdin || true
  git update-index -q --refresh || true
  git merge --quiet --no-commit --no-ff "$theirs" || [ -f .git/MERGE_HEAD ]`;

/** Most work needs no history, so a run goes on with what it has. */
async function fetchHistory({ mirror, commit, emit, signal }: CheckoutOptions): Promise<Tag[]> {
  const timeout = AbortSignal.timeout(HISTORY_TIMEOUT_MS);
  try {
    return await mirror.fetchHistory(commit, AbortSignal.any([signal, timeout]));
  } catch (error) {
    signal.throwIfAborted();
    if (!timeout.aborted && !(error instanceof UserError)) throw error;
    const why = timeout.aborted ? 'Fetching them took too long.' : messageOf(error);
    emit('run.notice', { text: `The checkout lacks its tags, and may lack some history. ${why}` });
    return [];
  }
}

async function remoteSettings({ url, localRoot, git }: Mirror): Promise<ConfigEntry[]> {
  const remotes = localRoot ? await localRemotes(localRoot, git.machine) : new Map(url ? [['origin', url]] : []);
  return [...remotes].flatMap(([name, address]): ConfigEntry[] => [
    [`remote.${name}.url`, address],
    [`remote.${name}.fetch`, `+refs/heads/*:refs/remotes/${name}/*`],
  ]);
}

/** Gives the working tree a `.git` with its own objects. The host must be the only one to have written there. */
export async function seedClone(options: CheckoutOptions, folders: WorkFolders, extraTrees: readonly string[]) {
  const { mirror, commit, merge, remoteBranches = {}, signal } = options;
  const gitFolder = join(folders.workspace, '.git');
  const [tags, remotes] = await Promise.all([fetchHistory(options), remoteSettings(mirror)]);
  const refs = new Map([
    ...Object.entries(remoteBranches).map(([name, id]) => [`refs/remotes/origin/${name}`, id] as const),
    ...tags.map(({ name, id }) => [`refs/tags/${name}`, id] as const),
  ]);
  await seedGitFolder(
    mirror.git,
    gitFolder,
    [commit, ...(merge ? [merge] : []), ...refs.values(), ...extraTrees],
    signal,
  );
  const identity = Object.entries({ 'user.name': HOST_IDENTITY.name, 'user.email': HOST_IDENTITY.email });
  await writeFile(join(gitFolder, 'config'), configText([...identity, ...remotes, ...Object.entries(LFS_FILTER)]));
  await seedSubmodules(mirror, gitFolder, signal);
  const hasAllFiles = await seedLfsObjects(options, gitFolder, [commit, ...(merge ? extraTrees : [])]);
  return { refs, hasAllFiles };
}

/** Makes a repository of the seeded `.git`. With `write`, it also writes the files. */
export async function checkOut(
  sandbox: Sandbox,
  { commit, branch = '', signal }: CheckoutOptions,
  { refs, write }: { refs: ReadonlyMap<string, string>; write: boolean },
) {
  await runScript(sandbox, 'check out the repository', {
    text: `${INITIALISE}\ngit -c checkout.workers=0 read-tree --reset ${write ? '-u' : ''} HEAD`,
    args: [commit, branch],
    env: objectFormatOf(commit),
    stdin: Array.from(refs, ([ref, id]) => `update ${ref}\0${id}\0\0`).join(''),
    signal,
  });
}

export async function startMerge(sandbox: Sandbox, theirs: string, signal: AbortSignal): Promise<void> {
  await runScript(sandbox, 'start the merge', { text: MERGE, args: [theirs], signal });
}
