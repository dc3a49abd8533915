import { type Connection, isLost } from './connection.ts';
import type { Result, StartParams } from './protocol.ts';
import type { Command, Exit, RunningCommand } from './types.ts';

/** An executor that takes longer than this to kill a command has been frozen. */
export const KILL_MS = 5000;
const MAX_TIMER_MS = 2 ** 31 - 1;

const unlessLost =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (isLost(error)) return fallback;
    throw error;
  };

/** The host keeps the clock, so a time limit holds whatever happens to the executor. */
export async function startCommand(
  connection: Connection,
  params: StartParams,
  { timeoutMs, signal, outputPath: path }: Pick<Command, 'timeoutMs' | 'signal'> & { outputPath: string },
): Promise<RunningCommand> {
  const { id } = params;
  const startedAt = performance.now();
  const nothing = { head: '', tail: '', bytes: 0 };
  if (signal?.aborted) {
    const exited = Promise.resolve<Exit>({ code: null, ending: 'cancelled', durationMs: 0 });
    return { exited, write: async () => {}, takeOutput: async () => ({ ...nothing, path }), kill: async () => {} };
  }
  await connection.call('start', params).catch(unlessLost(null));

  let stopped: 'timed-out' | 'cancelled' | undefined;
  const stop = async (reason: NonNullable<typeof stopped>) => {
    stopped ??= reason;
    const frozen = setTimeout(() => connection.destroy(), KILL_MS);
    await connection.call('kill', { id }).catch(() => connection.destroy());
    await exited;
    clearTimeout(frozen);
  };
  const cancel = () => stop('cancelled');
  const timer = timeoutMs === undefined ? undefined : setTimeout(stop, Math.min(timeoutMs, MAX_TIMER_MS), 'timed-out');

  let unread: Result<'take'> | undefined;
  const exited = connection
    .call('wait', { id }, Number.POSITIVE_INFINITY)
    .catch(() => ({ code: null, ending: 'sandbox-lost' as const, rest: undefined }))
    .then(({ rest, ...exit }): Exit => {
      unread = rest;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      const durationMs = Math.round(performance.now() - startedAt);
      return stopped ? { code: null, ending: stopped, durationMs } : { ...exit, durationMs };
    });
  if (signal?.aborted) void cancel();
  else signal?.addEventListener('abort', cancel);

  return {
    exited,
    kill: cancel,
    async write(chars) {
      await connection.call('write', { id, chars }).catch(unlessLost(null));
    },
    async takeOutput() {
      const known = unread;
      unread &&= nothing;
      return { ...(known ?? (await connection.call('take', { id }).catch(unlessLost(nothing)))), path };
    },
  };
}
