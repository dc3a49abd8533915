import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import type { Exit, RunningCommand } from '../sandbox/types.ts';
import { showOutput, showResult } from './output.ts';

const MAX_SESSIONS = 16;
const MAX_YIELD_MS = 600_000;

export const yieldTimeSchema = z.number().nonnegative().optional();

export interface Session {
  cmd: string;
  command: RunningCommand;
  tty: boolean;
  takesInput: boolean;
  /** Hosts that a person granted to this command. */
  hosts: string[];
  exit?: Exit;
}

/** Commands that outlived the call that started them. */
export class Sessions {
  readonly #open = new Map<number, Session>();
  #lastId = 0;

  get(id: number): Session {
    const session = this.#open.get(id);
    if (session) return session;
    throw new ToolRefusal(`There is no session ${id}. Open sessions: ${[...this.#open.keys()].join(', ') || 'none'}.`);
  }

  /** Waits for a new command, and keeps it as a session if it is still running then. */
  async begin(session: Session, yieldMs: number, signal: AbortSignal): Promise<ToolResult> {
    const { command } = session;
    void command.exited.then((exit) => Object.assign(session, { exit }));
    const exit = await waitFor(command, yieldMs, signal);
    if (exit) return showResult({ ...exit, output: await command.takeOutput() });

    if (this.#open.size === MAX_SESSIONS && !this.#forgetOneEnded()) {
      await command.kill();
      const ids = [...this.#open.keys()].join(', ');
      const status = `Stopped: ${MAX_SESSIONS} sessions are running (${ids}). End one by writing \\u0003 to it.`;
      return { ok: false, text: await showOutput(status, await command.takeOutput()) };
    }
    this.#open.set(++this.#lastId, session);
    return stillRunning(this.#lastId, command);
  }

  async poll(id: number, yieldMs: number, signal: AbortSignal): Promise<ToolResult> {
    const { command } = this.get(id);
    const exit = await waitFor(command, yieldMs, signal);
    if (!exit) return stillRunning(id, command);
    this.#open.delete(id);
    return showResult({ ...exit, output: await command.takeOutput() });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ command }) => command.kill()));
    this.#open.clear();
  }

  #forgetOneEnded(): boolean {
    const [id] = [...this.#open].find(([, session]) => session.exit) ?? [];
    return id !== undefined && this.#open.delete(id);
  }
}

async function stillRunning(id: number, command: RunningCommand): Promise<ToolResult> {
  return { ok: true, text: await showOutput(`Still running: session_id ${id}`, await command.takeOutput()) };
}

/** The command was started with the run's signal, so an abort ends it, and with it the wait. */
async function waitFor(command: RunningCommand, ms: number, signal: AbortSignal): Promise<Exit | undefined> {
  const timeUp = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeUp.resolve(undefined), Math.min(ms, MAX_YIELD_MS));
  const exit = await Promise.race([command.exited, timeUp.promise]).finally(() => clearTimeout(timer));
  signal.throwIfAborted();
  return exit;
}
