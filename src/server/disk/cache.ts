import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { removeFolder } from '../../sandbox/folders.ts';
import { lock } from './lock.ts';

const KINDS = ['mirrors', 'setups'] as const;
const LOCK_TIMEOUT_SECONDS = 60;
/** A setup is in use only while it is copied in or out, and either marks its folder first. */
const COPYING_MS = 3_600_000;
const GOING = 'going-';

export interface CacheLease extends AsyncDisposable, Record<(typeof KINDS)[number], string> {}

/** One mirror, or one branch's finished setup. */
interface Entry {
  group: string;
  path: string;
  isSetup: boolean;
  usedAt: number;
  bytes: number;
}

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
const touch = (path: string) => utimes(path, new Date(), new Date());

/** Mirrors and finished setups, in a folder for each repository, which is locked while a run works for it. */
export class Cache {
  readonly #root: string;
  readonly #maxBytes: number;
  /** Measuring is slow, so an entry is measured again only once it has been used. */
  #measured = new Map<string, Entry>();

  constructor(root: string, maxBytes: number) {
    this.#root = root;
    this.#maxBytes = maxBytes;
  }

  async lease(group: string): Promise<CacheLease> {
    const folder = join(this.#root, createHash('sha256').update(group).digest('hex').slice(0, 32));
    for (const kind of KINDS) await mkdir(join(folder, kind), { recursive: true });
    const held = await lock(folder, 'shared', LOCK_TIMEOUT_SECONDS);
    if (!held) throw new Error(`${folder} stayed locked.`);
    return {
      mirrors: join(folder, 'mirrors'),
      setups: join(folder, 'setups'),
      [Symbol.asyncDispose]: () => touch(folder).finally(() => held[Symbol.asyncDispose]()),
    };
  }

  /** Removes what was used longest ago, until the rest fits or is in use. Says how many bytes remain. */
  async trim(): Promise<number> {
    const entries = await this.#entries();
    let total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const entry of entries.sort((a, b) => a.usedAt - b.usedAt)) {
      if (total > this.#maxBytes && (await this.#takeOut(entry))) total -= entry.bytes;
    }
    for (const name of await namesIn(this.#root)) {
      if (name.startsWith(GOING)) await removeFolder(join(this.#root, name));
    }
    return total;
  }

  /** A rename, so that no run waits for the removal or finds half an entry. */
  async #takeOut({ group, path, isSetup }: Entry): Promise<boolean> {
    await using idle = await lock(group, 'exclusive', 0);
    const marked = await stat(path).catch(() => undefined);
    if (!marked) return true;
    if (!idle && !(isSetup && Date.now() - marked.mtimeMs > COPYING_MS)) return false;
    await rename(path, join(this.#root, GOING + randomUUID()));
    return true;
  }

  async #entries(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const groupName of (await namesIn(this.#root)).filter((name) => !name.startsWith(GOING))) {
      const group = join(this.#root, groupName);
      for (const kind of KINDS) {
        for (const name of await namesIn(join(group, kind))) {
          const path = join(group, kind, name);
          const isSetup = kind === 'setups';
          const usedAt = (await stat(isSetup ? path : group).catch(() => undefined))?.mtimeMs ?? 0;
          const known = this.#measured.get(path);
          entries.push(known?.usedAt === usedAt ? known : { group, path, isSetup, usedAt, bytes: await sizeOf(path) });
        }
      }
    }
    this.#measured = new Map(entries.map((entry) => [entry.path, entry]));
    return entries;
  }
}

async function sizeOf(path: string): Promise<number> {
  const { execa } = await import('execa');
  // It fails when a file vanishes under it, and still prints the sum.
  const { stdout } = await execa('du', ['--summarize', '--block-size=1', path], { reject: false });
  return Number.parseInt(stdout, 10) || 0;
}
