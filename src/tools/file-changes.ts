import { messageOf } from '../contract/errors.ts';
import type { ToolContext } from './context.ts';

/** A burst of commands shares one look at the workspace. */
const GATHER_MS = 500;

/** Emits `file.changed` beside the calls, so that none of them waits for a scan. */
export class FileChanges {
  readonly #context: ToolContext;
  readonly #paths = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #scans = Promise.resolve();
  #everExpected = false;

  constructor(context: ToolContext) {
    this.#context = context;
  }

  expect(): void {
    this.#everExpected = true;
    this.#timer ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  /** Scans even with no call since the last time, because a command may have worked on in the background. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    if (this.#everExpected) this.#scans = this.#scans.then(() => this.#scan());
    return this.#scans;
  }

  /** Every path that has changed in this run. */
  async paths(): Promise<string[]> {
    await this.flush();
    return [...this.#paths];
  }

  async #scan(): Promise<void> {
    const { workspace, emit } = this.#context;
    // Calls that end from here on may be missed by this scan, and so start the next.
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      for (const change of await workspace.takeFileChanges()) {
        this.#paths.add(change.path);
        emit('file.changed', change);
      }
    } catch (error) {
      emit('run.progress', { text: `Could not list the changed files: ${messageOf(error)}` });
    }
  }
}
