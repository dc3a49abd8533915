import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../contract/errors.ts';
import { anySignal, withGrace } from '../contract/stop.ts';
import type { Git, GitResult } from './run.ts';

const MAX_ATTEMPTS = 4;

export interface Remote {
  /** An HTTP address, or the absolute path of a git folder. */
  url: string;
  token?(options?: { refresh?: boolean }): Promise<string>;
  /** The first pause after a passing fault; later ones double. */
  retryDelayMs?: number;
  /** The stop of the run that uses the remote. It bounds every call, as `withGrace` says. */
  stop?: AbortSignal;
}

export interface Connection {
  git: Git;
  remote: Remote | undefined;
}

interface RemoteCall {
  flags: readonly string[];
  refs: readonly string[];
  env?: Record<string, string>;
  signal?: AbortSignal | undefined;
  /** For a write: whether an attempt that ended in a fault took effect all the same. */
  hasArrived?(deadline?: AbortSignal): Promise<boolean>;
}

/** The remote has no such ref or commit, as after a branch is deleted. */
export class MissingRevision extends UserError {
  override name = 'MissingRevision';
}

/** The remote or the way to it kept failing. Nothing is wrong with the request, so a later attempt may succeed. */
export class RemoteUnavailable extends UserError {
  override name = 'RemoteUnavailable';
}

// Git has no exit codes for these, and its messages are fixed by `LC_ALL=C`.
const AUTHENTICATION_FAILURE = /could not read Username|Authentication failed|returned error: 401/;
const NO_ACCESS = /returned error: 403|repository '.*' not found/;
const SERVER_FAULT = /(returned error:|HTTP|response) (408|429|5\d\d)|Internal Server Error|fatal error in commit_refs/;
const BROKEN_CONNECTION = /unable to access|RPC failed|early EOF|unexpected disconnect|hung up|expected flush/;

/** Faults that the next attempt would meet again, with their remedies. */
const LASTING_FAULTS: [RegExp, string][] = [
  [/No space left on device|Disk quota exceeded/, "This machine's disk is full. Free some space."],
  [/certificate|CA cert/i, "Its certificate is not trusted here. Name your authority's file in SSL_CERT_FILE."],
  [/(error:|HTTP|response) 407|code 407/, 'The proxy refused the request. Check the password in HTTPS_PROXY.'],
  [/(error:|HTTP) 413/, 'The request is too large for the server, or for a proxy on the way.'],
];

function isPassingFault({ code, stdout, stderr }: GitResult): boolean {
  if (code === 0) return false;
  if (SERVER_FAULT.test(stderr)) return true;
  // A push reports on standard output what the server said of each ref.
  const verdict = /^!\t.*\t(.*)$/m.exec(stdout.toString())?.[1];
  if (verdict) return SERVER_FAULT.test(verdict) || verdict.startsWith('[remote failure]');
  const isRefusal = /(error:|HTTP) 4\d\d|not our ref|unadvertised object/.test(stderr);
  return !isRefusal && !remedyFor(stderr) && BROKEN_CONNECTION.test(stderr);
}

export const remedyFor = (gitSaid: string): string | undefined =>
  LASTING_FAULTS.find(([pattern]) => pattern.test(gitSaid))?.[1];

/**
 * `upload-pack` is the one git command that is made to serve an untrusted repository, whoever owns it. Without
 * `--strict` it prefers a `.git` inside the folder that it is given, which could lead anywhere.
 */
export const LOCAL_UPLOAD_PACK = "--upload-pack=git -c safe.directory='*' upload-pack --strict";

/** Runs a command that talks to the remote, again after a passing fault. It resolves with any other failure. */
export async function callRemote(
  connection: Connection,
  command: 'fetch' | 'ls-remote' | 'push',
  call: RemoteCall,
): Promise<GitResult> {
  const { remote } = connection;
  if (!remote) throw new Error('This mirror has no remote.');
  const { url, stop, retryDelayMs = 1000 } = remote;
  for (let attempt = 1; ; attempt++) {
    const result = await withGrace(stop, (expired) =>
      callWithToken(connection.git, remote, command, { ...call, signal: anySignal(call.signal, expired) }).catch(
        (error) => {
          call.signal?.throwIfAborted();
          if (!expired.aborted) throw error;
        },
      ),
    );
    if (result && (url.startsWith('/') || !isPassingFault(result))) return result;
    // A call that a stop cut short has had three of its five seconds.
    if (await call.hasArrived?.(result ? undefined : AbortSignal.timeout(2000)))
      return { code: 0, stdout: Buffer.alloc(0), stderr: '', truncated: false };
    if (!result) throw new RemoteUnavailable(`${url} did not answer before the run was stopped.`);
    if (attempt >= (stop?.aborted ? 2 : MAX_ATTEMPTS)) throw unavailable(url, attempt, result);
    const pauseMs = retryDelayMs * 2 ** (attempt - 1) * (1 + Math.random() / 4);
    await sleep(pauseMs, undefined, { signal: anySignal(call.signal, stop) }).catch(() =>
      call.signal?.throwIfAborted(),
    );
  }
}

/** A refused token is renewed once. */
async function callWithToken(git: Git, remote: Remote, command: string, { flags, refs, env, signal }: RemoteCall) {
  const local = command !== 'push' && remote.url.startsWith('/') ? [LOCAL_UPLOAD_PACK] : [];
  const call = async (token: string | undefined) => {
    const credential = Buffer.from(`x-access-token:${token}`).toString('base64');
    const config = token ? { [`http.${remote.url}.extraHeader`]: `Authorization: Basic ${credential}` } : {};
    return git.attempt([command, ...flags, ...local, '--', remote.url, ...refs], { env, signal, config });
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

function unavailable(url: string, attempts: number, { stdout, stderr }: GitResult): RemoteUnavailable {
  const said = `${stderr}\n${stdout}`.trim();
  const cause = SERVER_FAULT.test(said)
    ? `${url} answered ${attempts} attempts with a server error. Look at GitHub's status, and try again later.`
    : `The connection to ${url} failed ${attempts} times. Check the network and any proxy, then try again.`;
  return new RemoteUnavailable(`${cause}\nGit said: ${said}`);
}

export const unreadable = ({ remote }: Connection, { stderr }: GitResult): UserError =>
  new UserError(`Could not read ${remote?.url}. ${remedyFor(stderr) ?? 'Check the address.'}\nGit said: ${stderr}`);

async function listRemote(connection: Connection, flags: string[], refs: string[], signal?: AbortSignal) {
  const result = await callRemote(connection, 'ls-remote', { flags, refs, signal });
  if (result.code !== 0) throw unreadable(connection, result);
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

/** The commit of each branch that the remote has now. */
export async function listBranches(connection: Connection, signal?: AbortSignal): Promise<Map<string, string>> {
  const rows = await listRemote(connection, ['--heads'], [], signal);
  return new Map(rows.map(({ name, value }) => [name.slice('refs/heads/'.length), value]));
}

export interface Tag {
  name: string;
  /** An annotated tag's own object, or else the commit. */
  id: string;
  commit: string;
}

export async function listTags(connection: Connection, signal?: AbortSignal): Promise<Tag[]> {
  const ids = new Map((await listRemote(connection, ['--tags'], [], signal)).map(({ name, value }) => [name, value]));
  return [...ids]
    .filter(([ref]) => !ref.endsWith('^{}'))
    .map(([ref, id]) => ({ name: ref.slice('refs/tags/'.length), id, commit: ids.get(`${ref}^{}`) ?? id }));
}

/** Explains why `revision` could not be found. */
export async function missing(connection: Connection, revision: string): Promise<UserError> {
  const url = connection.remote?.url;
  return (await listBranches(connection)).size === 0
    ? new UserError(`The repository ${url} is empty. Give it a first commit, then try again.`)
    : new MissingRevision(`${url} has no "${revision}". Check the name; it may have been deleted or rewritten.`);
}
