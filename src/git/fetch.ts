import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { anySignal, withGrace } from '../contract/stop.ts';
import { OBJECT_ID } from '../contract/stored-change.ts';
import { type Connection, callRemote, lookup, missing, RemoteUnavailable, unreadable } from './remote.ts';
import type { Git } from './run.ts';

export interface FetchOptions {
  /** Commits of history, counting the tip. One when absent. */
  depth?: number;
  signal?: AbortSignal;
}

export const asLines = (rows: readonly string[]) => rows.map((row) => `${row}\n`).join('');

async function readShallow(file: string): Promise<string[]> {
  return existsSync(file) ? (await readFile(file, 'utf8')).split('\n').filter(Boolean) : [];
}

/** The commits among those that `revisions` list whose parents have not been fetched. */
export async function boundariesOf(git: Git, revisions: readonly string[]): Promise<string[]> {
  const shallow = new Set(await readShallow(join(git.path, 'shallow')));
  if (shallow.size === 0) return [];
  return (await git.lines(['rev-list', ...revisions, '--'])).filter((commit) => shallow.has(commit));
}

async function lackingParents(git: Git, commits: readonly string[]): Promise<string[]> {
  const env = { GIT_SHALLOW_FILE: '' };
  const input = asLines(commits);
  const rows = await git.lines(['rev-list', '--no-walk', '--parents', '--stdin'], { env, input });
  const families = rows.map((row) => row.split(' '));
  const found = await git.lines(['cat-file', '--batch-check=%(objectname)'], { input: families.flat().join('\n') });
  const present = new Set(found);
  return families.filter((family) => family.some((commit) => !present.has(commit))).map(([commit = '']) => commit);
}

/**
 * A shallow fetch also cuts history that is already there, which another run may be reading. So it runs in a view of
 * the mirror with its own list of cuts, and only those that are real are kept. Call it under the mirror's lock.
 */
async function download(connection: Connection, commits: readonly string[], { depth = 1, signal }: FetchOptions) {
  const { git } = connection;
  const view = join(git.path, 'fetching');
  const [shallow, draft] = [join(git.path, 'shallow'), join(view, 'shallow')];
  const before = await readShallow(shallow);
  await rm(view, { recursive: true, force: true });
  await mkdir(view);
  await Promise.all([
    ...['config', 'objects', 'refs', 'packed-refs'].map((name) => symlink(join('..', name), join(view, name))),
    copyFile(join(git.path, 'HEAD'), join(view, 'HEAD')),
    before.length > 0 && writeFile(draft, asLines(before)),
  ]);
  const result = await callRemote(connection, 'fetch', {
    flags: ['--quiet', '--keep', '--no-tags', '--no-auto-gc', '--update-shallow', `--depth=${depth}`],
    refs: commits,
    env: { GIT_DIR: view },
    signal,
  });
  if (/not our ref|unadvertised object/.test(result.stderr)) throw await missing(connection, commits.join(', '));
  if (result.code !== 0) throw unreadable(connection, result);

  const cuts = await lackingParents(git, [...new Set([...before, ...(await readShallow(draft))])]);
  await writeFile(draft, asLines(cuts));
  await (cuts.length > 0 ? rename(draft, shallow) : rm(shallow, { force: true }));
  const input = asLines(commits.map((commit) => `update refs/fetched/${commit} ${commit}`));
  await git.bytes(['update-ref', '--stdin'], { input });
  await git.attempt(['gc', '--auto', '--quiet']);
}

/** The lock's holder may be another run, whose fetch hangs. */
function locked({ git, remote }: Connection, use: () => Promise<void>, signal: AbortSignal | undefined): Promise<void> {
  return withGrace(remote?.stop, (expired) =>
    git.exclusively(use, anySignal(signal, expired)).catch((error) => {
      if (error !== expired.reason) throw error;
      throw new RemoteUnavailable(`Another fetch from ${remote?.url} was still under way when the run was stopped.`);
    }),
  );
}

/** Fetches `depth` commits below each boundary. False when the remote had no more to give. */
export async function deepen(connection: Connection, boundaries: readonly string[], options: FetchOptions) {
  if (boundaries.length === 0 || !connection.remote) return false;
  const { git } = connection;
  await locked(connection, () => download(connection, boundaries, options), options.signal);
  const shallow = new Set(await readShallow(join(git.path, 'shallow')));
  return boundaries.some((commit) => !shallow.has(commit));
}

/** For annotated tags whose commits are here. With a depth, the server would send each commit's files again. */
export async function fetchTagObjects(connection: Connection, ids: readonly string[], signal: AbortSignal) {
  if (ids.length === 0) return;
  const flags = ['--quiet', '--no-tags', '--no-auto-gc', '--no-write-fetch-head'];
  const refs = ids.map((id) => `${id}:refs/fetched/${id}`);
  const fetch = async () => {
    const result = await callRemote(connection, 'fetch', { flags, refs, signal });
    if (result.code !== 0) throw unreadable(connection, result);
  };
  await locked(connection, fetch, signal);
}

export async function fetchRevision(connection: Connection, revision: string, options: FetchOptions = {}) {
  const { git } = connection;
  const { depth = 1, signal } = options;
  const commit = OBJECT_ID.test(revision) ? revision : await lookup(connection, revision, signal);
  if (!commit) throw await missing(connection, revision);
  await locked(
    connection,
    async () => {
      const { code } = await git.attempt(['rev-list', '--quiet', '--objects', commit, '--not', '--all']);
      const enough = code === 0 && (await boundariesOf(git, [`--max-count=${depth - 1}`, commit])).length === 0;
      if (!enough) await download(connection, [commit], options);
    },
    signal,
  );
  return commit;
}
