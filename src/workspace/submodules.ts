import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { localGitPaths } from '../git/local.ts';
import type { Mirror } from '../git/mirror.ts';
import { type Entry, GITLINK_MODE } from '../git/read.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { copy } from './folders.ts';
import { attemptScript, firstOf } from './script.ts';
import type { WorkspaceOptions } from './types.ts';

const TIMEOUT_MS = 5 * 60_000;
/** What a repository needs, without its configuration and logs, where a credential could be. */
const REPOSITORY_PARTS = ['HEAD', 'objects', 'refs', 'packed-refs', 'shallow'];

/** Objects that are already here need no network. Public hosts serve over HTTPS what SSH would. */
const UPDATE = String.raw`
  path=$1 commit=$2
  submodule() {
    git --literal-pathspecs -c credential.helper= -c url.https://github.com/.insteadOf=git@github.com: \
      -c url.https://github.com/.insteadOf=ssh://git@github.com/ submodule --quiet "$@" --recursive -- "$path"
  }
  git update-index --add --replace --cacheinfo 160000 "$commit" "$path"
  submodule update --init --force --depth=1 --no-fetch || { submodule sync && submodule update --init --force --depth=1; }`;

export interface Submodule {
  path: string;
  commit: string;
}

export const submodulesAmong = (entries: Iterable<readonly [string, Entry | undefined]>): Submodule[] =>
  [...entries].flatMap(([path, entry]) => (entry?.mode === GITLINK_MODE ? [{ path, commit: entry.id }] : []));

/** No link is followed, so nothing from outside the caller's `.git` comes along. */
async function copyRepositories(from: string, to: string, signal: AbortSignal): Promise<void> {
  const entries = await readdir(from, { withFileTypes: true }).catch(() => []);
  // A submodule's name may have slashes, which become plain folders.
  const isRepository = entries.some((entry) => entry.name === 'HEAD' && entry.isFile());
  if (entries.length > 0) await mkdir(to, { recursive: true });
  for (const entry of entries) {
    const paths = [join(from, entry.name), join(to, entry.name)] as const;
    if (isRepository && REPOSITORY_PARTS.includes(entry.name)) await copy(...paths, signal);
    else if (entry.isDirectory() && (!isRepository || entry.name === 'modules'))
      await copyRepositories(...paths, signal);
  }
}

/** A caller's repository already has its submodules, the private ones and unpushed commits too. */
export async function seedSubmodules({ localRoot, git }: Mirror, gitFolder: string, signal: AbortSignal) {
  if (!localRoot) return;
  const [modules = ''] = await localGitPaths(localRoot, git.machine, ['modules']);
  await copyRepositories(modules, join(gitFolder, 'modules'), signal);
}

/** One at a time, so that a private one does not keep out the rest. */
export async function updateSubmodules(
  sandbox: Sandbox,
  submodules: readonly Submodule[],
  { emit, signal }: Pick<WorkspaceOptions, 'emit' | 'signal'>,
): Promise<void> {
  if (submodules.length === 0) return;
  emit('run.progress', { text: 'Fetching submodules' });
  const failed: string[] = [];
  for (const { path, commit } of submodules) {
    const env = { GIT_ALLOW_PROTOCOL: 'http:https', GIT_ASKPASS: 'false' };
    const { code } = await attemptScript(sandbox, {
      text: UPDATE,
      args: [path, commit],
      env,
      timeoutMs: TIMEOUT_MS,
      signal,
    });
    if (code !== 0) failed.push(path);
  }
  sandbox.takeBlockedHosts();
  if (failed.length === 0) return;
  emit('run.notice', {
    text: `The submodule ${firstOf(failed)} could not be fetched, so tests do not see the commit that is recorded for it. A private one needs a login among the registry credentials.`,
  });
}
