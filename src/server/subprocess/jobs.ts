// The subprocess's end: what it can be asked to do, and how it is asked.
import { Channel, type PackedError, packError, unpackError } from './channel.ts';

/** Whatever takes longer as its input grows. Each takes plain data, the server's callbacks and an abort signal. */
const JOBS = {
  executeRun: async () => (await import('../worker/jobs.ts')).executeForServer,
  decideWebhook: async () => (await import('../app/jobs.ts')).decideWebhook,
  writeCheckRun: async () => (await import('../app/jobs.ts')).writeCheckRun,
  checkOutputSchema: async () => (await import('../api/jobs.ts')).checkOutputSchema,
  readTranscript: async () => (await import('../api/jobs.ts')).readTranscript,
};

export type JobName = keyof typeof JOBS;
export type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export type ToSubprocess =
  | { type: 'start'; jobId: number; name: JobName; input: unknown; callbacks: string[] }
  | { type: 'abort'; jobId: number; reason: PackedError }
  | { type: 'ping' };

export type ToServer =
  { type: 'callback'; jobId: number; name: string; args: unknown[] } | { type: 'unhandled'; error: PackedError };

/** Does the server's jobs until it hangs up or dies. */
export function serveJobs(): void {
  const running = new Map<number, AbortController>();

  async function start({ jobId, name, input, callbacks }: Extract<ToSubprocess, { type: 'start' }>): Promise<unknown> {
    const controller = new AbortController();
    running.set(jobId, controller);
    const stubs = callbacks.map((name) => [
      name,
      (...args: unknown[]) => channel.ask({ type: 'callback', jobId, name, args }),
    ]);
    try {
      return await Reflect.apply(await JOBS[name](), undefined, [input, Object.fromEntries(stubs), controller.signal]);
    } finally {
      running.delete(jobId);
    }
  }

  const channel = new Channel<ToServer, ToSubprocess>(process, (request) => {
    if (request.type === 'abort') running.get(request.jobId)?.abort(unpackError(request.reason));
    return request.type === 'start' ? start(request) : undefined;
  });
  process.on('unhandledRejection', (error) => channel.ask({ type: 'unhandled', error: packError(error) }));
  process.on('disconnect', () => process.exit());
}
