import { join } from 'node:path';
import { seedGitFolder } from '../git/transfer.ts';
import { HOST_IDENTITY } from '../git/write.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { Site } from './folders.ts';
import { attemptScript, runScript } from './script.ts';
import type { CheckoutOptions } from './types.ts';

const SUBMODULES_TIMEOUT_MS = 5 * 60_000;

const INITIALISE = `
  commit=$1 branch=$2 origin=$3
  git init --quiet --template= --initial-branch=main
  mkdir -p .git/hooks .git/info
  git config user.name '${HOST_IDENTITY.name}'
  git config user.email '${HOST_IDENTITY.email}'
  [ -z "$origin" ] || git config remote.origin.url "$origin"
  git update-ref -z --stdin
  git update-ref --no-deref HEAD "$commit"
  if [ -n "$branch" ]; then
    git update-ref "refs/heads/$branch" "$commit"
    git symbolic-ref HEAD "refs/heads/$branch"
  fi`;

/** One at a time, so that a private one does not keep out the rest. Public hosts serve over HTTPS what SSH would. */
const SUBMODULES = String.raw`
  failed=0
  while IFS= read -rd '' path; do
    git -c credential.helper= -c url.https://github.com/.insteadOf=git@github.com: \
      submodule --quiet update --init --recursive --depth=1 -- "$path" </dev/null || failed=1
  done
  exit $failed`;

/** What setup did to a path that the merge brings in would make git refuse to start. */
const MERGE = `
  incoming() { git diff --name-only -z --no-renames --ignore-submodules --diff-filter="$1" "HEAD...$theirs"; }
  theirs=$1
  incoming A | { grep -zvxFf <(git ls-files -z | tr '\\0' '\\n') || true; } | xargs -0r rm -f --
  incoming a | git checkout-index --force --quiet -z --stdin || true
  git update-index -q --refresh || true
  git merge --quiet --no-commit --no-ff "$theirs" || [ -f .git/MERGE_HEAD ]`;

/** Gives the site a `.git` with its own objects. The host must be the only one to have written there. */
export async function seedClone(options: CheckoutOptions, site: Site, extraTrees: readonly string[]): Promise<void> {
  const { mirror, commit, merge, remoteBranches = {}, signal } = options;
  const objects = [commit, ...(merge ? [merge] : []), ...Object.values(remoteBranches), ...extraTrees];
  await seedGitFolder(mirror.git, join(site.workspace, '.git'), objects, signal);
}

/** Makes a repository of the seeded `.git`. With `write`, it also writes the files. */
export async function checkOut(sandbox: Sandbox, options: CheckoutOptions, { write }: { write: boolean }) {
  const { mirror, commit, branch = '', remoteBranches = {}, signal } = options;
  await runScript(sandbox, 'check out the repository', {
    text: `${INITIALISE}\ngit -c checkout.workers=0 read-tree --reset ${write ? '-u' : ''} HEAD`,
    args: [commit, branch, mirror.url?.startsWith('http') ? mirror.url : ''],
    stdin: Object.entries(remoteBranches)
      .map(([name, id]) => `update refs/remotes/origin/${name}\0${id}\0\0`)
      .join(''),
    signal,
  });
}

export async function fetchSubmodules(sandbox: Sandbox, paths: readonly string[], { emit, signal }: CheckoutOptions) {
  if (paths.length === 0) return;
  emit('run.progress', { text: 'Fetching submodules' });
  const { code } = await attemptScript(sandbox, {
    text: SUBMODULES,
    stdin: paths.map((path) => `${path}\0`).join(''),
    env: { GIT_ALLOW_PROTOCOL: 'http:https', GIT_ASKPASS: 'false' },
    timeoutMs: SUBMODULES_TIMEOUT_MS,
    signal,
  });
  sandbox.takeBlockedHosts();
  if (code !== 0)
    emit('run.notice', { text: 'A submodule could not be fetched without credentials, so its folder is empty.' });
}

export async function startMerge(sandbox: Sandbox, theirs: string, signal: AbortSignal): Promise<void> {
  await runScript(sandbox, 'start the merge', { text: MERGE, args: [theirs], signal });
}
