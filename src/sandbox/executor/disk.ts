import { spawn } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { createInterface } from 'node:readline';

const BLOCK_BYTES = 512;
/** After a measurement, at least this share of the cap must be written before the next. */
const SMALLEST_STEP = 1 / 16;

/** The space taken by the files that were written since `time`. A file with several names counts once. */
async function bytesWrittenSince(time: Date, folders: readonly string[]): Promise<number> {
  const args = [...folders, '-newerct', time.toISOString(), '-printf', '%n %i %b\n'];
  const find = spawn('find', args, { stdio: ['ignore', 'pipe', 'ignore'] }).on('error', () => {});
  const linked = new Set<string>();
  let blocks = 0;
  for await (const line of createInterface({ input: find.stdout })) {
    const [links, inode = '', size] = line.split(' ');
    if (!linked.has(inode)) blocks += Number(size);
    if (links !== '1') linked.add(inode);
  }
  return blocks * BLOCK_BYTES;
}

/**
 * Watches how much commands add to the folders. Walking them is slow, so it happens only once the disk's free space has
 * fallen by enough for a breach. Other runs lower that too, which costs a walk and nothing else.
 */
export class DiskWatch {
  readonly #folders: readonly string[];
  readonly #limit: number;
  readonly #since = new Date();
  #free: number[];
  #fallen = 0;
  #used = 0;
  #measuring = false;

  constructor(folders: readonly string[], limit: number) {
    this.#folders = folders;
    this.#limit = limit;
    this.#free = this.#freeBytes();
  }

  /** True only while the use grows, so that a command which deletes files can still run. */
  async isBreached(): Promise<boolean> {
    const free = this.#freeBytes();
    this.#fallen += Math.max(0, ...free.map((bytes, index) => (this.#free[index] ?? 0) - bytes));
    this.#free = free;
    if (this.#measuring || this.#fallen < Math.max(this.#limit - this.#used, this.#limit * SMALLEST_STEP)) return false;
    this.#measuring = true;
    this.#fallen = 0;
    const before = this.#used;
    this.#used = await bytesWrittenSince(this.#since, this.#folders);
    this.#measuring = false;
    return this.#used > Math.max(this.#limit, before);
  }

  #freeBytes(): number[] {
    return this.#folders.map((folder) => {
      try {
        const { bfree, bsize } = statfsSync(folder);
        return bfree * bsize;
      } catch {
        // Without a sandbox, a command can remove its own folder.
        return 0;
      }
    });
  }
}
