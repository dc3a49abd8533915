import { UserError } from '../contract/errors.ts';
import type { EventData } from '../contract/events.ts';
import { oneAtATime } from '../contract/turns.ts';
import type { Mirror } from '../git/mirror.ts';
import { configEnvironment, nulSeparated } from '../git/run.ts';
import { importTree } from '../git/transfer.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { LFS_FILTER } from './lfs.ts';
import text from './recorder.sh?raw';
import { attemptScript, objectFormatOf, textOf } from './script.ts';

const MEGABYTE = 2 ** 20;
const MAX_CHANGE_BYTES = 100 * MEGABYTE;
/** An untracked file above this size that is there before the model starts is taken for data, and left alone. */
const LARGE_FILE_BYTES = 20 * MEGABYTE;
const EXIT_TOO_LARGE = 3;

type FileChange = EventData<'file.changed'>;

/** How the files stand beside what a tree holds. `kind` is a word, or the time at which the file was written. */
export interface Finding {
  kind: string;
  path: string;
}

const tooLarge = (remedy: string) => new UserError(`The change is over ${MAX_CHANGE_BYTES / MEGABYTE} MB. ${remedy}`);

/**
 * Follows the model's files from a sandbox that the model has no hand in, whose home holds a git folder of ours.
 * It reads a repository's files all the same, so the host trusts none of its answers.
 */
export class ChangeRecorder {
  readonly #sandbox: Sandbox;
  readonly #workdir: string;
  readonly #inTurn = oneAtATime();
  #home = '';
  #env = configEnvironment(LFS_FILTER);
  #waiting = false;

  /** `workdir` is the part of the sandbox's workspace to follow. */
  constructor(sandbox: Sandbox, workdir = '.') {
    this.#sandbox = sandbox;
    this.#workdir = workdir;
  }

  /** Notes how the files stand before the model's work, and names that tree. `tree` is what was checked out. */
  begin(kind: 'checkout' | 'in-place', tree: string, signal: AbortSignal): Promise<string> {
    return this.#inTurn(async () => {
      this.#home = textOf((await this.#sandbox.run({ cmd: ['printenv', 'HOME'] })).output);
      this.#env = { ...this.#env, ...objectFormatOf(tree) };
      return this.#call(['begin', kind, tree, String(LARGE_FILE_BYTES)], { signal });
    });
  }

  async takeChanges(): Promise<FileChange[]> {
    // A scan that has not started yet will see this caller's changes too.
    if (this.#waiting) return this.#inTurn(async () => []);
    this.#waiting = true;
    return this.#inTurn(async () => {
      this.#waiting = false;
      if (!(await this.#call(['changes']))) return [];
      const changes = new Map<string, FileChange['change']>();
      for (const row of nulSeparated(await this.#answer())) {
        const path = row.slice(2);
        // A deleted file is listed as changed too.
        if (path.endsWith('/') || changes.get(path) === 'deleted') continue;
        changes.set(path, row.startsWith('?') ? 'added' : row.startsWith('R') ? 'deleted' : 'modified');
      }
      return Array.from(changes, ([path, change]) => ({ path, change }));
    });
  }

  /** The files that were there at the start. */
  paths(): Promise<string[]> {
    return this.#inTurn(async () => {
      await this.#call(['paths']);
      return nulSeparated(await this.#answer());
    });
  }

  /** Brings a tree that `begin` named into the mirror, which has `known`. */
  export(mirror: Mirror, tree: string, known: string): Promise<string> {
    return this.#inTurn(async () => {
      await this.#call(['pack', tree, known]);
      return importTree(mirror.git, tree, await this.#answer());
    });
  }

  /** Applies everything that changed since `begin` to the tree `start`, and brings the result into the mirror. */
  capture(mirror: Mirror, start: string): Promise<string> {
    return this.#inTurn(async () => {
      const tree = await this.#call(['capture', start, String(MAX_CHANGE_BYTES)]);
      return importTree(mirror.git, tree, await this.#answer());
    });
  }

  findings(kind: 'checkout' | 'in-place'): Promise<Finding[]> {
    return this.#inTurn(async () => {
      await this.#call(['omissions', kind]);
      return nulSeparated(await this.#answer()).map((row) => {
        const space = row.indexOf(' ');
        return { kind: row.slice(0, space), path: row.slice(space + 1) };
      });
    });
  }

  async checkpoint(): Promise<void> {
    await this.#inTurn(() => this.#call(['checkpoint', String(MAX_CHANGE_BYTES)]));
  }

  /** The paths that differ from the checkpoint. Ignored files are not looked at. */
  leftovers(): Promise<string[]> {
    return this.#inTurn(async () => {
      await this.#call(['leftovers']);
      return nulSeparated(await this.#answer());
    });
  }

  /** Goes back to the checkpoint. `sandbox` has the recorder's home, and may write to the files. */
  async restore(sandbox: Sandbox): Promise<void> {
    await this.#inTurn(() => this.#call(['restore'], { sandbox }));
  }

  close(): Promise<void> {
    return this.#sandbox.close();
  }

  /** Gives the last line printed, since git's warnings come before it. */
  async #call(
    args: readonly string[],
    { signal, sandbox = this.#sandbox }: { signal?: AbortSignal; sandbox?: Sandbox } = {},
  ): Promise<string> {
    const script = { text, args, workdir: this.#workdir, env: { ...this.#env, TREE_ROOT: sandbox.root } };
    const { code, ending, output } = await attemptScript(sandbox, { ...script, ...(signal && { signal }) });
    const printed = textOf(output);
    const lastLine = printed.slice(printed.lastIndexOf('\n') + 1);
    if (code === EXIT_TOO_LARGE) throw tooLarge(`Delete or ignore its large files, such as ${lastLine}.`);
    if (code !== 0)
      throw new UserError(`Git could not read the changed files. Mend what it names: ${printed || ending}`);
    return lastLine;
  }

  async #answer(): Promise<Buffer> {
    const { content, size } = await this.#sandbox.readFile(`${this.#home}/answer`, { maxBytes: MAX_CHANGE_BYTES });
    if (size > MAX_CHANGE_BYTES) throw tooLarge('Delete or ignore its large files.');
    return Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  }
}
