// The server's end of a subprocess. Webhooks, leases and streams share one event loop, so work whose time or memory
// depends on a repository, a comment or a model is done in another process.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { Channel, packError, unpackError } from './channel.ts';
import type { Job, JobName, ToServer, ToSubprocess } from './jobs.ts';

/** `src/cli/subprocess.ts`, as the bundle has it. */
const ENTRY = join(import.meta.dirname, 'subprocess.js');
const IDLE_MS = 60_000;
const EXIT_MS = 2000;
/** How long its event loop may be stuck before it is killed. */
const STUCK_SECONDS = { atWork: 120, onceAborted: 10 };

/** It crashed, ran out of memory or was stuck, and took its jobs with it. */
export class SubprocessDied extends Error {
  override name = 'SubprocessDied';
}

interface Connection {
  child: ChildProcess;
  channel: Channel<ToSubprocess, ToServer>;
  exited: Promise<void>;
}

interface RunningJob {
  callbacks: Record<string, unknown>;
  signal: AbortSignal | undefined;
}

/** Starts with its first job, ends after a minute without one, and starts again when it is needed. */
export class Subprocess implements AsyncDisposable {
  readonly #temporary: string;
  readonly #log: Logger;
  readonly #jobs = new Map<number, RunningJob>();
  #connection: Connection | undefined;
  #idle: NodeJS.Timeout | undefined;
  #lastJobId = 0;

  /** `temporary` stands in for the system's temporary folder. */
  constructor(temporary: string, log: Logger) {
    this.#temporary = temporary;
    this.#log = log;
  }

  async run<Name extends JobName>(
    name: Name,
    input: Parameters<Job<Name>>[0],
    callbacks?: Parameters<Job<Name>>[1],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Job<Name>>>> {
    clearTimeout(this.#idle);
    this.#connection ??= this.#start();
    const { channel } = this.#connection;
    const [jobId, job] = [++this.#lastJobId, { callbacks: { ...callbacks }, signal }];
    this.#jobs.set(jobId, job);
    const result = channel.ask({ type: 'start', jobId, name, input, callbacks: Object.keys(job.callbacks) });
    const abort = () => channel.ask({ type: 'abort', jobId, reason: packError(signal?.reason) }).catch(() => {});
    if (signal?.aborted) void abort();
    signal?.addEventListener('abort', abort);
    try {
      return (await result) as Awaited<ReturnType<Job<Name>>>;
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#jobs.delete(jobId);
      if (this.#jobs.size === 0) this.#idle = setTimeout(() => this[Symbol.asyncDispose](), IDLE_MS).unref();
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#idle);
    if (!this.#connection) return;
    const { child, exited } = this.#connection;
    this.#connection = undefined;
    if (child.connected) child.disconnect();
    const late = setTimeout(() => child.kill('SIGKILL'), EXIT_MS);
    await exited;
    clearTimeout(late);
  }

  #start(): Connection {
    const child = fork(ENTRY, [this.#temporary], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      // Ctrl-C must reach the server alone, so that its runs can drain.
      detached: true,
    });
    const channel = new Channel<ToSubprocess, ToServer>(child, (request) => this.#answer(request));
    const watchdog = this.#killWhenStuck(child, channel);
    const exited = once(child, 'exit')
      .then(([code, signal]) => `ended with ${signal ?? code}`)
      .catch((error) => `could not start: ${error.message}`)
      .then((how) => {
        clearInterval(watchdog);
        killGroup(child);
        if (this.#connection?.child === child) this.#connection = undefined;
        channel.close(new SubprocessDied(`The server's subprocess ${how}.`));
      });
    return { child, channel, exited };
  }

  #answer(request: ToServer): unknown {
    if (request.type === 'unhandled') {
      return this.#log.error({ err: unpackError(request.error) }, 'a rejection was not handled');
    }
    const callback = this.#jobs.get(request.jobId)?.callbacks[request.name];
    if (typeof callback !== 'function') throw new Error(`${request.name} was called after its job had ended.`);
    return callback(...request.args);
  }

  /** Counts ticks and not time, so that a pause of the server itself is not held against the subprocess. */
  #killWhenStuck(child: ChildProcess, channel: Connection['channel']): NodeJS.Timeout {
    let silentSeconds = 0;
    return setInterval(async () => {
      const isAborted = this.#jobs.values().some(({ signal }) => signal?.aborted);
      if (silentSeconds >= STUCK_SECONDS[isAborted ? 'onceAborted' : 'atWork']) {
        this.#log.warn({ seconds: silentSeconds }, 'a subprocess is stuck, and is killed');
        child.kill('SIGKILL');
      }
      if (silentSeconds++ > 0) return;
      await channel.ask({ type: 'ping' }).catch(() => {});
      silentSeconds = 0;
    }, 1000);
  }
}

/** A git that it left behind could hold a mirror's lock. Its sandboxes end by themselves. */
function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing was left.
  }
}
