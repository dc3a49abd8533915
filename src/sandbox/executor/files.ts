import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { destinationOf, isWithin } from '../paths.ts';
import type { EncodedWrite, Params, Result } from '../protocol.ts';
import { SandboxRefusal } from '../types.ts';

const EXPLANATIONS: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  ENOTDIR: 'has a file where its path needs a folder',
  EEXIST: 'has a file where its path needs a folder',
  EROFS: 'is read-only in this run',
  EBUSY: 'is read-only in this run',
  EACCES: 'is closed to you by its permissions',
  ELOOP: 'is a loop of symbolic links',
  ENOSPC: 'does not fit: the disk is full',
  ENAMETOOLONG: 'has too long a name',
  NOT_A_FILE: 'is not a regular file',
  NOT_A_FOLDER: 'is not a folder',
  OUTSIDE_WORKSPACE: 'is outside the workspace, or a symbolic link leads it there',
  ERR_INVALID_ARG_VALUE: 'is not a valid path',
};

const refusal = (path: string, code: string) =>
  new SandboxRefusal(code, `${path} ${EXPLANATIONS[code] ?? `cannot be used (${code})`}.`);

function explained<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw refusal(path, (error as NodeJS.ErrnoException).code ?? 'FAILED');
  }
}

function confined(root: string, real: string): string {
  if (!isWithin(real, fs.realpathSync.native(root))) throw refusal(real, 'OUTSIDE_WORKSPACE');
  return real;
}

export const resolveWorkdir = (root: string, workdir: string): string =>
  explained(`The working folder ${workdir}`, () => {
    const real = confined(root, destinationOf(resolve(root, workdir)));
    if (!fs.statSync(real).isDirectory()) throw refusal(real, 'NOT_A_FOLDER');
    return real;
  });

function requireFile(path: string, stats: fs.Stats) {
  if (!stats.isFile()) throw refusal(path, stats.isDirectory() ? 'EISDIR' : 'NOT_A_FILE');
}

export const readFile = (root: string, { path, offset, maxBytes }: Params['readFile']): Result<'readFile'> =>
  explained(path, () => {
    // Opening a named pipe would otherwise wait for a writer.
    const fd = fs.openSync(resolve(root, path), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const stats = fs.fstatSync(fd);
      requireFile(path, stats);
      const buffer = Buffer.allocUnsafe(maxBytes);
      const length = fs.readSync(fd, buffer, 0, maxBytes, offset);
      return { content: buffer.toString('base64', 0, length), size: stats.size, mode: stats.mode & 0o777 };
    } finally {
      fs.closeSync(fd);
    }
  });

/** Old files are moved aside rather than changed, so that every step can be undone. */
class Transaction {
  readonly #undo: (() => void)[] = [];
  readonly #setAside: string[] = [];

  remove(path: string) {
    if (fs.lstatSync(path).isDirectory()) throw refusal(path, 'EISDIR');
    const aside = join(dirname(path), `.pullwright-${crypto.randomUUID()}`);
    fs.renameSync(path, aside);
    this.#setAside.push(aside);
    this.#undo.push(() => fs.renameSync(aside, path));
  }

  write(path: string, content: Buffer, mode: number | undefined) {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old) {
      requireFile(path, old);
      this.remove(path);
    }
    this.#makeFolder(dirname(path));
    const fd = fs.openSync(path, 'wx');
    this.#undo.push(() => fs.unlinkSync(path));
    try {
      fs.writeFileSync(fd, content);
      const wanted = mode ?? old?.mode;
      if (wanted !== undefined) fs.fchmodSync(fd, wanted & 0o777);
    } finally {
      fs.closeSync(fd);
    }
  }

  commit() {
    for (const path of this.#setAside) fs.unlinkSync(path);
  }

  rollBack() {
    for (const undo of this.#undo.toReversed()) undo();
  }

  #makeFolder(path: string) {
    if (fs.existsSync(path)) return;
    this.#makeFolder(dirname(path));
    fs.mkdirSync(path);
    this.#undo.push(() => fs.rmdirSync(path));
  }
}

export function writeFiles(root: string, writes: readonly EncodedWrite[]): null {
  const transaction = new Transaction();
  try {
    for (const { path, content, mode } of writes) {
      explained(path, () => {
        const full = resolve(root, path);
        // Deleting a link removes the link. Writing to one changes its target.
        if (content === null) transaction.remove(confined(root, join(destinationOf(dirname(full)), basename(full))));
        else transaction.write(confined(root, destinationOf(full)), Buffer.from(content, 'base64'), mode);
      });
    }
  } catch (error) {
    transaction.rollBack();
    throw error;
  }
  transaction.commit();
  return null;
}
