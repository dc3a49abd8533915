import { isAbsolute, join } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { Machine } from '../contract/machine.ts';
import { withoutUserinfo } from '../sandbox/environment.ts';
import { LOCAL_UPLOAD_PACK, type Remote } from './remote.ts';
import { repositoryRoot } from './repository-root.ts';
import { Git, nulSeparated } from './run.ts';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

export interface Delivery {
  /** Any folder of the caller's repository. */
  workdir: string;
  branch: string;
  commit: string;
}

export type DeliveryResult = { kind: 'delivered' } | { kind: 'checked-out' | 'moved' | 'refused'; message: string };

function rootOrRefusal(workdir: string): string {
  const root = repositoryRoot(workdir);
  if (!root)
    throw new UserError(`${workdir} is not in a git repository. Run "git init" there, or name a folder that is.`);
  return root;
}

/** A caller's repository as a mirror's remote, to look up and fetch from. */
export const localRemote = (workdir: string): Remote => ({ url: join(rootOrRefusal(workdir), '.git') });

/** Only for commands that touch no working tree, since those can run filters that the repository configures. */
const inRepository = (workdir: string, machine: Machine, args: readonly string[], input?: string) => {
  const root = rootOrRefusal(workdir);
  return new Git(root, machine).attempt(args, {
    input,
    env: { GIT_DIR: join(root, '.git'), GIT_ALLOW_PROTOCOL: 'file' },
    config: { 'fetch.bundleURI': '' },
  });
};

/** The commit that a revision, as a person types it (`main`, `origin/main`, `HEAD~2`), names in their repository. */
export async function resolveLocal(workdir: string, machine: Machine, revision: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { code, stdout } = await inRepository(workdir, machine, args);
  return code === 0 ? stdout.toString().trim() : undefined;
}

/** ISO 8601. */
export async function localCommitDate(workdir: string, machine: Machine, commit: string): Promise<string> {
  const args = ['rev-list', '--max-count=1', '--no-commit-header', '--format=%cI', '--end-of-options', commit, '--'];
  return (await inRepository(workdir, machine, args)).stdout.toString().trim();
}

/** The commit to compare a caller's work with: the one that `ref` names, or else the tip of the default branch. */
export async function findLocalBase(workdir: string, machine: Machine, ref?: string): Promise<string> {
  if (!(await resolveLocal(workdir, machine, 'HEAD'))) {
    throw new UserError(`${workdir} has no commit to compare with. Make a first commit.`);
  }
  const names = ref ? [ref, `origin/${ref}`] : DEFAULT_BRANCHES;
  const commits = await Promise.all(names.map((name) => resolveLocal(workdir, machine, name)));
  const base = commits.find(Boolean) ?? (ref ? undefined : await onlyBranch(workdir, machine));
  if (base) return base;
  const what = ref ? `"${ref}"` : 'a default branch';
  throw new UserError(`Could not find ${what} in ${workdir}. Fetch it, or name another branch or commit as the base.`);
}

/** A repository with one branch and no remote has that for its default, whatever it is called. */
async function onlyBranch(workdir: string, machine: Machine): Promise<string | undefined> {
  const list = async (...args: string[]) => (await inRepository(workdir, machine, args)).stdout.toString().trim();
  const [remotes, tips] = await Promise.all([list('remote'), list('rev-parse', '--branches')]);
  return remotes || !tips || tips.includes('\n') ? undefined : tips;
}

/** A file's text at a commit of a caller's repository. Links that stay inside the tree are followed. */
export async function readLocal(workdir: string, machine: Machine, commit: string, path: string) {
  const args = ['cat-file', '--batch=%(objecttype)', '--follow-symlinks'];
  const output = (await inRepository(workdir, machine, args, `${commit}:${path}\n`)).stdout.toString();
  return output.startsWith('blob\n') ? output.slice('blob\n'.length, -1) : undefined;
}

async function linesOf(workdir: string, machine: Machine, args: readonly string[]): Promise<string[]> {
  const { code, stdout, stderr } = await inRepository(workdir, machine, args);
  if (code !== 0)
    throw new UserError(`Git cannot read the repository at ${workdir}. Mend or remove its .git: ${stderr}`);
  return stdout.toString().replace(/\n$/, '').split('\n');
}

/** Where a caller's repository keeps these files, which a linked worktree does not keep under its own `.git`. */
export const localGitPaths = (workdir: string, machine: Machine, names: readonly string[]): Promise<string[]> =>
  linesOf(workdir, machine, ['rev-parse', '--path-format=absolute', ...names.flatMap((name) => ['--git-path', name])]);

const oddName = (workdir: string) =>
  new UserError(
    `The repository at ${workdir} keeps its data under a name with a quote or a control character. Rename it.`,
  );

/** The repository's own git folder, and the one that it shares with its worktrees. */
export async function localGitFolders(workdir: string, machine: Machine): Promise<string[]> {
  const folders = await linesOf(workdir, machine, [
    'rev-parse',
    '--path-format=absolute',
    '--git-dir',
    '--git-common-dir',
  ]);
  if (folders.length !== 2) throw oddName(workdir);
  return folders;
}

/** The folders that it borrows objects from. */
export async function localAlternates(workdir: string, machine: Machine): Promise<string[]> {
  const lines = await linesOf(workdir, machine, ['count-objects', '--verbose']);
  const folders = lines.flatMap((line) => /^alternate: (.*)/s.exec(line)?.[1] ?? []);
  if (folders.some((folder) => folder.startsWith('"'))) throw oddName(workdir);
  return folders;
}

/** The person's own ignore file. A repository could name any file of the machine, so its configuration has no say. */
export async function globalIgnoreFile(workdir: string, machine: Machine): Promise<string | undefined> {
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = machine.env;
  const root = rootOrRefusal(workdir);
  const args = ['config', '--global', '--includes', '--type=path', '--get', 'core.excludesFile'];
  const env = { GIT_DIR: join(root, '.git'), HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL };
  const named = (await new Git(root, machine).attempt(args, { env })).stdout.toString().trim();
  const folder = XDG_CONFIG_HOME || (HOME && join(HOME, '.config'));
  return isAbsolute(named) ? named : folder && join(folder, 'git/ignore');
}

/** The files of a caller's working tree that git tracks or would add. */
export async function listLocalFiles(workdir: string, machine: Machine): Promise<string[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--deduplicate'];
  return nulSeparated((await inRepository(workdir, machine, args)).stdout);
}

/** SHA-256 is some people's default for new repositories. What git cannot read is left for the next command to report. */
export async function localObjectFormat(workdir: string, machine: Machine): Promise<'sha1' | 'sha256'> {
  const { stdout } = await inRepository(workdir, machine, ['rev-parse', '--show-object-format']);
  return stdout.toString().trim() === 'sha256' ? 'sha256' : 'sha1';
}

/** The address of the remote `origin`, as it is written. It may hold a credential. */
export async function originUrl(workdir: string, machine: Machine): Promise<string | undefined> {
  const { stdout } = await inRepository(workdir, machine, ['config', '--get', 'remote.origin.url']);
  return stdout.toString().trim() || undefined;
}

/** A remote's address as a sandbox may see it. An SSH user's name is no secret, but over HTTP a name can be a token. */
export function withoutCredentials(url: string): string {
  if (/^(\w+::)?https?:/i.test(url)) return withoutUserinfo(url).replace(/[?#].*/s, '');
  return url.replace(/(?<=:\/\/[^/:@]*):[^/]*(?=@)/, '');
}

/** The address of each remote, by name. */
export async function localRemotes(workdir: string, machine: Machine): Promise<Map<string, string>> {
  const { stdout } = await inRepository(workdir, machine, ['config', '-z', '--get-regexp', '^remote\\..+\\.url$']);
  const rows = nulSeparated(stdout).map((row) => /^remote\.(.+)\.url\n(.*)$/s.exec(row) ?? []);
  // Of several addresses, git fetches from the first.
  return new Map(rows.reverse().flatMap(([, name, url]) => (name && url ? [[name, withoutCredentials(url)]] : [])));
}

export async function deliver(mirror: Git, { workdir, branch, commit }: Delivery): Promise<DeliveryResult> {
  const run = (...args: string[]) => inRepository(workdir, mirror.machine, args);
  const ref = `refs/heads/${branch}`;
  if ((await run('check-ref-format', ref)).code !== 0) {
    return { kind: 'refused', message: `"${branch}" is not a valid name for a branch.` };
  }
  if (nulSeparated((await run('worktree', 'list', '--porcelain', '-z')).stdout).includes(`branch ${ref}`)) {
    return { kind: 'checked-out', message: `The branch ${branch} is checked out, so it was left alone.` };
  }
  const flags = ['--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules', LOCAL_UPLOAD_PACK];
  const { code, stderr } = await run('fetch', ...flags, '--', mirror.path, `${commit}:${ref}`);
  // Git exits with 0 when it declines a ref for lack of history, so the branch itself is the evidence.
  if (code === 0 && (await resolveLocal(workdir, mirror.machine, ref)) === commit) return { kind: 'delivered' };
  return { kind: stderr.includes('(non-fast-forward)') ? 'moved' : 'refused', message: stderr };
}
