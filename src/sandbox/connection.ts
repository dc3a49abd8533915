import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { type Method, type Params, type Result, replySchema, resultSchemas } from './protocol.ts';
import { SandboxRefusal } from './types.ts';

const MAX_REPLY_CHARS = 16 * 2 ** 20;
const MAX_COMPLAINT_CHARS = 2000;
const REPLY_MS = 60_000;
const LOST = 'SANDBOX_LOST';

export interface Launch {
  program: string;
  args: readonly string[];
  env: Record<string, string>;
}

const lostSandbox = () =>
  new SandboxRefusal(LOST, 'The sandbox stopped and is being restarted. Background processes and /tmp are gone.');

export const isLost = (error: unknown) => error instanceof SandboxRefusal && error.code === LOST;

/** One life of the executor. Anything amiss in what it says ends it. */
export class Connection {
  /** Settles, with what was printed on standard error, once the process has gone. */
  readonly ended: Promise<string>;
  #alive = true;
  #calls = 0;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();

  constructor({ program, args, env }: Launch) {
    // Not execa, whose loading alone would delay every run. Detached, so that a terminal's Ctrl-C is ours to handle.
    this.#child = spawn(program, args, { env, cwd: '/', detached: true });
    let complaint = '';
    let partial = '';
    this.#child.on('error', ({ message }) => {
      complaint = message;
    });
    this.#child.stdin.on('error', () => {});
    this.#child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(0, MAX_COMPLAINT_CHARS);
    });
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const [rest = '', ...lines] = text.split('\n');
      partial += rest;
      for (const line of lines) {
        this.#receive(partial);
        partial = line;
      }
      if (partial.length > MAX_REPLY_CHARS) this.destroy();
    });
    this.ended = new Promise((resolve) => {
      this.#child.on('close', () => {
        this.#abandonCalls();
        resolve(complaint.trim());
      });
    });
  }

  get alive() {
    return this.#alive;
  }

  async call<M extends Method>(method: M, params: Params[M], replyMs = REPLY_MS): Promise<Result<M>> {
    if (!this.#alive) throw lostSandbox();
    const call = ++this.#calls;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    this.#waiting.set(call, { resolve, reject });
    this.#child.stdin.write(`${JSON.stringify({ call, method, params })}\n`);
    const watchdog = Number.isFinite(replyMs) ? setTimeout(() => this.destroy(), replyMs) : undefined;
    const checked = resultSchemas[method].safeParse(await promise.finally(() => clearTimeout(watchdog)));
    if (checked.success) return checked.data as Result<M>;
    this.destroy();
    throw lostSandbox();
  }

  /** Asks the executor to end, and insists after a while. */
  async close(graceMs: number) {
    this.#abandonCalls();
    this.#child.stdin.end();
    const killTimer = setTimeout(() => this.destroy(), graceMs);
    await this.ended;
    clearTimeout(killTimer);
  }

  destroy() {
    this.#abandonCalls();
    this.#child.kill('SIGKILL');
    this.#child.stdout.destroy();
  }

  #receive(line: string) {
    try {
      const { call, result, refusal } = replySchema.parse(JSON.parse(line));
      if (refusal) this.#waiting.get(call)?.reject(new SandboxRefusal(refusal.code, refusal.message));
      else this.#waiting.get(call)?.resolve(result);
      this.#waiting.delete(call);
    } catch {
      this.destroy();
    }
  }

  #abandonCalls() {
    this.#alive = false;
    for (const { reject } of this.#waiting.values()) reject(lostSandbox());
    this.#waiting.clear();
  }
}
