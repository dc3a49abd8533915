import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../contract/errors.ts';
import type { OperatorPolicy } from '../contract/policy.ts';
import { covers, parseHostPattern } from '../sandbox/hosts.ts';
import { isWithin, realPathIfPresent } from '../sandbox/paths.ts';
import { asLines } from './fetch.ts';
import { downloadLfsObjects, type LfsObject, type LfsServer } from './lfs-download.ts';
import { localGitFolders, originUrl } from './local.ts';
import { changesBetween, type Entry } from './read.ts';
import type { Connection } from './remote.ts';
import { type Git, nulSeparated } from './run.ts';

const MAX_POINTER_BYTES = 1024;
const MAX_FILES = 5000;
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n/;

export interface LfsFile extends LfsObject {
  path: string;
}

export interface LfsRequest {
  treeish: string;
  /** The files of the tree to look at. */
  entries: ReadonlyMap<string, Entry>;
  /** The smallest files that fit are fetched. */
  maxBytes: number;
  privateHosts: OperatorPolicy['privateHosts'];
  signal: AbortSignal;
}

export interface LfsFiles {
  /** Each with the file that holds its content, in the mirror. */
  fetched: (LfsFile & { content: string })[];
  missing: { path: string; why: string }[];
}

/** Where a git folder keeps an object, as Git LFS itself does. */
export const lfsObjectPath = (gitFolder: string, oid: string): string =>
  join(gitFolder, 'lfs/objects', oid.slice(0, 2), oid.slice(2, 4), oid);

async function markedForLfs(git: Git, treeish: string, paths: readonly string[]): Promise<string[]> {
  const search = ['grep', '--quiet', '--fixed-strings', 'filter=lfs', treeish, '--', ':(glob)**/.gitattributes'];
  if (paths.length === 0 || (await git.attempt(search, { env: { GIT_LITERAL_PATHSPECS: '0' } })).code !== 0) return [];
  const input = paths.map((path) => `${path}\0`).join('');
  const rows = await git.withIndex(treeish, (env) =>
    git.bytes(['check-attr', '--cached', '-z', '--stdin', 'filter'], { env, input }),
  );
  const fields = nulSeparated(rows);
  return fields.filter((_, index) => index % 3 === 0 && fields[index + 2] === 'lfs');
}

export async function lfsPaths(git: Git, from: string, to: string): Promise<string[]> {
  const written = (await changesBetween(git, from, to, { renames: false })).filter(({ after }) => after);
  return markedForLfs(
    git,
    to,
    written.map(({ path }) => path),
  );
}

async function pointersAmong(git: Git, { treeish, entries }: LfsRequest): Promise<LfsFile[]> {
  const paths = await markedForLfs(git, treeish, [...entries.keys()]);
  if (paths.length === 0) return [];
  const idOf = (path: string) => entries.get(path)?.id ?? '';
  const rows = await git.lines(['cat-file', '--batch-check'], { input: asLines([...new Set(paths.map(idOf))]) });
  const small = rows
    .map((row) => row.split(' '))
    .filter(([, type, size]) => type === 'blob' && Number(size) < MAX_POINTER_BYTES);
  const blobs = await git.bytes(['cat-file', '--batch'], { input: asLines(small.map(([id = '']) => id)) });
  const pointers = new Map<string, LfsObject>();
  let offset = 0;
  for (const [id = '', , length] of small) {
    const start = blobs.indexOf('\n', offset) + 1;
    offset = start + Number(length) + 1;
    const [, oid, size] = POINTER.exec(blobs.toString('latin1', start, offset - 1)) ?? [];
    if (oid) pointers.set(id, { oid, size: Number(size) });
  }
  return paths.flatMap((path) => {
    const pointer = pointers.get(idOf(path));
    return pointer ? [{ ...pointer, path }] : [];
  });
}

/** Keeps the content only if it is what the pointer names. */
async function store(git: Git, { oid, size }: LfsObject, content: Readable): Promise<void> {
  const path = lfsObjectPath(git.path, oid);
  const draft = `${path}-${randomUUID()}`;
  async function* checked(chunks: AsyncIterable<Buffer>) {
    const hash = createHash('sha256');
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > size) break;
      hash.update(chunk);
      yield chunk;
    }
    if (bytes !== size || hash.digest('hex') !== oid) throw new Error('the content does not match its pointer');
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(content, checked, createWriteStream(draft));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A caller's repository has the content in its own store, or in the file itself. No link leads out of either. */
async function copyFromFolder(git: Git, root: string, files: readonly LfsFile[]): Promise<void> {
  const [, gitFolder = root] = await localGitFolders(root, git.machine);
  const folders = [root, gitFolder].flatMap((folder) => realPathIfPresent(folder) ?? []);
  for (const file of files) {
    for (const candidate of [lfsObjectPath(gitFolder, file.oid), join(root, file.path)]) {
      const real = realPathIfPresent(candidate);
      if (!real || existsSync(lfsObjectPath(git.path, file.oid))) continue;
      if (!folders.some((folder) => isWithin(real, folder)) || !(await stat(real)).isFile()) continue;
      await store(
        git,
        file,
        createReadStream(real).on('error', () => {}),
      ).catch(() => undefined);
    }
  }
}

/** The endpoint that belongs to a remote's address. `.lfsconfig` is the repository's to write, so it has no say. */
export function lfsEndpoint(remoteUrl: string): URL | undefined {
  const overSsh = /^ssh:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?\/(.+)$|^(?:[^@/]*@)?([^:/]+):(?!\/\/)\/?(.+)$/.exec(
    remoteUrl,
  );
  const url = URL.parse(overSsh ? `https://${overSsh[1] ?? overSsh[3]}/${overSsh[2] ?? overSsh[4]}` : remoteUrl);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return new URL(`${url.origin}${url.pathname.replace(/(\.git)?\/*$/, '')}.git/info/lfs/objects/batch`);
}

async function serverFor({ git, remote }: Connection, { privateHosts }: LfsRequest): Promise<LfsServer | undefined> {
  const isLocal = remote?.url.startsWith('/');
  const endpoint =
    remote && lfsEndpoint(isLocal ? ((await originUrl(dirname(remote.url), git.machine)) ?? '') : remote.url);
  const pattern = endpoint && parseHostPattern(endpoint.host);
  if (!pattern) return undefined;
  const listed = privateHosts === 'any' ? [] : privateHosts;
  // The operator chose a hosted remote, while a folder's is whatever its owner wrote.
  const mayBePrivate = !isLocal || privateHosts === 'any' || listed.some((entry) => covers(entry, pattern));
  const own = mayBePrivate ? [endpoint.hostname, `*.${endpoint.hostname}`] : [];
  const policy = { public: true, hosts: [], privateHosts: [...own, ...listed] };
  return { endpoint, policy, env: git.machine.env, token: await remote.token?.(), retryDelayMs: remote.retryDelayMs };
}

/** Brings the content of Git LFS files into the mirror. A file that cannot be had is no failure: it stays a pointer. */
export async function fetchLfsFiles(connection: Connection, request: LfsRequest): Promise<LfsFiles> {
  const { git, remote } = connection;
  const files = (await pointersAmong(git, request)).sort((one, other) => one.size - other.size);
  let total = 0;
  const wanted = files.slice(0, MAX_FILES).filter(({ size }) => {
    total += size;
    return total <= request.maxBytes;
  });
  const absent = () => wanted.filter(({ oid }) => !existsSync(lfsObjectPath(git.path, oid)));
  if (remote?.url.startsWith('/') && absent().length > 0) await copyFromFolder(git, dirname(remote.url), absent());

  const problems = new Map<string, unknown>();
  const server = absent().length > 0 ? await serverFor(connection, request) : undefined;
  if (server) {
    const save = (object: LfsObject, content: Readable) => store(git, object, content);
    await downloadLfsObjects(server, absent, { save, problems, signal: request.signal });
  }
  const missing = new Set(absent());
  const tooMuch = `over the limit of ${request.maxBytes / 2 ** 20} MB or ${MAX_FILES} files`;
  return {
    fetched: wanted
      .filter((file) => !missing.has(file))
      .map((file) => ({ ...file, content: lfsObjectPath(git.path, file.oid) })),
    missing: [
      ...[...missing].map(({ path, oid }) => ({
        path,
        why: messageOf(problems.get(oid) ?? 'the repository does not have it'),
      })),
      ...files.slice(wanted.length).map(({ path }) => ({ path, why: tooMuch })),
    ],
  };
}
