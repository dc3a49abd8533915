import { mkdir, mkdtemp, readdir, readlink, realpath, statfs, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { messageOf, UserError } from '../../contract/errors.ts';
import { removeFolder } from '../../sandbox/folders.ts';
import { realPathIfPresent } from '../../sandbox/paths.ts';
import type { Config } from '../config.ts';
import { Cache } from './cache.ts';
import { type Lock, lock } from './lock.ts';

/** Short, since a sandbox's socket lies below it. Version 1.0 used the longer one. */
const TEMPORARY_PREFIX = 'pw-';
const OUR_TEMPORARY = /^(pw|pullwright)-/;
/** A disk with less free than both of these counts as full. */
const LEAST_FREE = { bytes: 100 * 2 ** 20, share: 0.02 };
const LOCK_TIMEOUT_SECONDS = 60;

/** This process's share of the disk. Several processes of one machine may use the same data folder. */
export interface DataFolder {
  /** Where its runs work. */
  scratch: string;
  /** Stands in for the system's temporary folder. A sandbox's socket needs a shorter path than `scratch` may have. */
  temporary: string;
  /** Real paths that no sandbox may see. */
  hiddenPaths: string[];
  cache: Cache;
  /** Says which disk is full, if one is. */
  whyFull(): Promise<string | undefined>;
  /** Removes what dead processes left. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

async function removeScratch(folder: string): Promise<void> {
  const temporary = await readlink(join(folder, 'tmp')).catch(() => '');
  if (OUR_TEMPORARY.test(basename(temporary))) await removeFolder(temporary);
  await removeFolder(folder);
}

async function sweep(all: string): Promise<void> {
  const abandoned: [string, Lock][] = [];
  {
    await using listing = await lock(all, 'exclusive', 0);
    for (const name of listing ? await readdir(all) : []) {
      // Its owner may be removing it at this moment.
      const held = await lock(join(all, name), 'exclusive', 0).catch(() => undefined);
      if (held) abandoned.push([join(all, name), held]);
    }
  }
  for (const [folder, held] of abandoned) await removeScratch(folder).finally(() => held[Symbol.asyncDispose]());
}

async function isFull(folder: string): Promise<boolean> {
  const { bavail, blocks, bsize, ffree, files } = await statfs(folder);
  // A file system that reports no total has no such limit.
  return bavail < Math.min(LEAST_FREE.bytes / bsize, blocks * LEAST_FREE.share) || (files > 0 && ffree === 0);
}

async function prepare(dataDir: string): Promise<string> {
  try {
    for (const name of ['scratch', 'cache']) await mkdir(join(dataDir, name), { recursive: true, mode: 0o700 });
    return await realpath(dataDir);
  } catch (error) {
    throw new UserError(`PULLWRIGHT_DATA_DIR must be a folder that this user can write to. ${messageOf(error)}`);
  }
}

/** The App's key, the files that may hold variables, and whatever leads to PostgreSQL. */
function secretPaths({ env, databaseUrl }: Config): string[] {
  const query = new URLSearchParams(databaseUrl?.split('?')[1]);
  const socket = `${query.get('host') ?? env.PGHOST}/.s.PGSQL.${query.get('port') ?? env.PGPORT ?? 5432}`;
  const paths = [env.PRIVATE_KEY_PATH, '.env', env.PGPASSFILE, query.get('sslkey'), socket];
  return paths.flatMap((path) => (path && realPathIfPresent(resolve(path.trim()))) || []);
}

export async function openDataFolder(config: Config): Promise<DataFolder> {
  const root = await prepare(config.dataDir);
  const locks = new AsyncDisposableStack();
  if (!config.databaseUrl && !locks.use(await lock(root, 'exclusive', 1))) {
    throw new UserError(
      `Another Pullwright is using ${root}. Stop it, choose another PULLWRIGHT_DATA_DIR, or set DATABASE_URL for both.`,
    );
  }
  const all = join(root, 'scratch');
  // No sweep may come between making the folder and locking it.
  await using _making = await lock(all, 'shared', LOCK_TIMEOUT_SECONDS);
  const scratch = await mkdtemp(join(all, 'process-'));
  locks.use(await lock(scratch, 'shared', 0));
  const temporary = await realpath(await mkdtemp(join(tmpdir(), TEMPORARY_PREFIX)));
  await symlink(temporary, join(scratch, 'tmp'));

  return {
    scratch,
    temporary,
    hiddenPaths: [root, temporary, ...secretPaths(config)],
    cache: new Cache(join(root, 'cache'), config.cacheBytes),
    async whyFull() {
      if (await isFull(root)) return 'The disk of PULLWRIGHT_DATA_DIR is full.';
      return (await isFull(temporary)) ? 'The disk of TMPDIR is full.' : undefined;
    },
    sweep: () => sweep(all),
    close: () => removeScratch(scratch).finally(() => locks.disposeAsync()),
  };
}
