import { UserError } from '../contract/errors.ts';
import type { Git, GitResult } from './run.ts';

export interface Remote {
  /** An HTTP address, or the absolute path of a git folder. */
  url: string;
  token?(options?: { refresh?: boolean }): Promise<string>;
}

export interface Connection {
  git: Git;
  remote: Remote | undefined;
}

interface RemoteOptions {
  env?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

/** The remote has no such ref or commit, as after a branch is deleted. */
export class MissingRevision extends UserError {
  override name = 'MissingRevision';
}

/** Git has no exit code for this, and its messages are fixed by `LC_ALL=C`. */
const AUTHENTICATION_FAILURE = /could not read Username|Authentication failed|returned error: 401/;
const NO_ACCESS = /returned error: 403|repository '.*' not found/;

/**
 * `upload-pack` is the one git command that is made to serve an untrusted repository, whoever owns it. Without
 * `--strict` it prefers a `.git` inside the folder that it is given, which could lead anywhere.
 */
export const LOCAL_UPLOAD_PACK = "--upload-pack=git -c safe.directory='*' upload-pack --strict";

/** Runs a command that talks to the remote. A refused token is renewed once. */
export async function callRemote(
  { git, remote }: Connection,
  command: 'fetch' | 'ls-remote' | 'push',
  { flags, refs, ...options }: RemoteOptions & { flags: readonly string[]; refs: readonly string[] },
): Promise<GitResult> {
  if (!remote) throw new Error('This mirror has no remote.');
  const local = command !== 'push' && remote.url.startsWith('/') ? [LOCAL_UPLOAD_PACK] : [];
  const call = async (token: string | undefined) => {
    const credential = Buffer.from(`x-access-token:${token}`).toString('base64');
    const config = token ? { [`http.${remote.url}.extraHeader`]: `Authorization: Basic ${credential}` } : {};
    return git.attempt([command, ...flags, ...local, '--', remote.url, ...refs], { ...options, config });
  };
  const refused = ({ code, stderr }: GitResult) => code !== 0 && AUTHENTICATION_FAILURE.test(stderr);

  let result = await call(await remote.token?.());
  if (refused(result) && remote.token) result = await call(await remote.token({ refresh: true }));
  if (refused(result) || (command !== 'push' && result.code !== 0 && NO_ACCESS.test(result.stderr))) {
    throw new UserError(
      `The token was refused for ${remote.url}. Check that it has not expired, and that it has the "contents" permission on this repository.`,
    );
  }
  return result;
}

export const unreachable = ({ remote }: Connection, { stderr }: GitResult): UserError =>
  new UserError(
    `Could not read ${remote?.url}. Check the address and the network, then try again. Git said: ${stderr}`,
  );

async function listRemote(connection: Connection, flags: string[], refs: string[], signal?: AbortSignal) {
  const result = await callRemote(connection, 'ls-remote', { flags, refs, signal });
  if (result.code !== 0) throw unreachable(connection, result);
  const rows = result.stdout.toString().matchAll(/^(.+)\t(.+)$/gm);
  return Array.from(rows, ([, value = '', name = '']) => ({ name, value }));
}

/** The commit that a full ref, a branch, a tag or `HEAD` names on the remote now. A branch wins over a tag. */
export async function lookup(connection: Connection, ref: string, signal?: AbortSignal): Promise<string | undefined> {
  const names = /^(refs\/|HEAD$)/.test(ref) ? [ref] : [`refs/heads/${ref}`, `refs/tags/${ref}`];
  const candidates = names.flatMap((name) => [`${name}^{}`, name]);
  const rows = await listRemote(connection, ref.startsWith('refs/heads/') ? ['--heads'] : [], candidates, signal);
  return candidates.map((name) => rows.find((row) => row.name === name)?.value).find(Boolean);
}

/** Explains why `revision` could not be found. */
export async function missing(connection: Connection, revision: string): Promise<UserError> {
  const url = connection.remote?.url;
  return (await listRemote(connection, ['--heads'], [])).length === 0
    ? new UserError(`The repository ${url} is empty. Give it a first commit, then try again.`)
    : new MissingRevision(`${url} has no "${revision}". Check the name; it may have been deleted or rewritten.`);
}
