import { spawn } from 'node:child_process';
import { closeSync, existsSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import type { ExecutorConfig, Result, StartParams } from '../protocol.ts';
import { shellJoin } from '../shell.ts';
import { SandboxRefusal } from '../types.ts';
import { Capture } from './capture.ts';
import { DiskWatch } from './disk.ts';
import { resolveWorkdir } from './files.ts';
import { Pipes } from './pipes.ts';
import {
  exceedsMemory,
  killAll,
  killEverything,
  MARK_VARIABLE,
  ownsConnection,
  processesByCommand,
} from './processes.ts';

const WATCH_MS = 200;
/** Gives the host three times a command's weight where both want a core. */
const SHARED_NICENESS = 5;
const SHELL = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';

interface Started {
  capture: Capture;
  exit: Promise<Result<'wait'>>;
  input: Socket | undefined;
  grant: string | undefined;
  /** Until its shell exits. */
  pid: number | undefined;
  breach?: 'out-of-memory' | 'too-many-processes' | 'out-of-disk';
}

function argvOf({ cmd, tty }: StartParams): [string, ...string[]] {
  if (!tty) return typeof cmd === 'string' ? [SHELL, '-c', cmd] : ['/bin/sh', '-c', 'exec "$@"', 'sh', ...cmd];
  const line = `stty cols 120 rows 40; ${typeof cmd === 'string' ? cmd : shellJoin(cmd)}`;
  return ['/bin/sh', '-c', 'exec script -qefc "$1" /dev/null', 'sh', line];
}

function giveWay(pid: number) {
  try {
    setPriority(pid, Math.min(19, getPriority() + SHARED_NICENESS));
  } catch {
    // It has ended, or lowered its own priority further.
  }
}

export class Commands {
  readonly #config: ExecutorConfig;
  readonly #pipes: Pipes;
  readonly #disk: DiskWatch | undefined;
  readonly #all = new Map<number, Started>();
  /** Each command's number by its session, for as long as the session has a process. */
  readonly #sessions = new Map<number, number>();
  readonly #saved = new Map<string, Capture>();

  constructor(config: ExecutorConfig) {
    this.#config = config;
    this.#pipes = new Pipes(config.outputFolder);
    this.#disk = config.shared && new DiskWatch(config.shared.folders, config.shared.diskBytes);
    setInterval(() => this.#enforceLimits(), WATCH_MS);
    process.on('exit', () => killEverything(config.mark, this.#sessions));
  }

  get(id: number): Started {
    const command = this.#all.get(id);
    if (!command) throw new SandboxRefusal('ESRCH', 'That command is no longer there.');
    return command;
  }

  start(params: StartParams): null {
    const { id, stdin, keepStdinOpen, grant } = params;
    const { root, outputFolder, limits, mark } = this.#config;
    const cwd = resolveWorkdir(root, params.workdir);
    const path = join(outputFolder, `${id}.log`);
    const capture = new Capture(path, limits.outputFileBytes);
    const output = this.#pipes.output(
      (chunk) => capture.add(chunk),
      () => capture.close(),
    );
    this.#saved.set(path, capture);
    this.#dropOldOutput();

    const content = stdin === undefined ? undefined : Buffer.from(stdin, 'base64');
    const input = keepStdinOpen ? this.#pipes.input() : content && this.#pipes.fixedInput(content);
    if (content) input?.stream?.write(content);
    try {
      const [program, ...args] = argvOf(params);
      const env = { SHELL, ...params.env, [MARK_VARIABLE]: `${mark}:${id}` };
      const child = spawn(program, args, {
        cwd,
        env,
        detached: true,
        stdio: [input?.fd ?? 'ignore', output.fd, output.fd],
      });
      const { promise: exit, resolve } = Promise.withResolvers<Result<'wait'>>();
      const command: Started = { capture, exit, input: input?.stream, grant, pid: child.pid };
      const finish = (code: number | null) => {
        const isComplete = output.drain();
        capture.saveEnd();
        command.input?.destroy();
        command.pid = undefined;
        const ending = command.breach ?? (code === null ? 'signalled' : 'exited');
        resolve({ code: ending === 'exited' ? code : null, ending, rest: isComplete ? capture.take() : undefined });
      };
      child.on('exit', finish).on('error', ({ message }) => {
        capture.add(Buffer.from(`The command could not start: ${message}\n`));
        finish(126);
      });
      this.#all.set(id, command);
      if (child.pid) this.#sessions.set(child.pid, id);
      if (child.pid && this.#config.shared) giveWay(child.pid);
      return null;
    } catch (error) {
      input?.stream?.destroy();
      const { code = 'FAILED', message } = error as NodeJS.ErrnoException;
      const cause = code === 'E2BIG' ? 'it is too long. Put the text in a file and run that.' : message;
      throw new SandboxRefusal(code, `The command could not start: ${cause}`);
    } finally {
      closeSync(output.fd);
      if (input) closeSync(input.fd);
    }
  }

  write(id: number, chars: string): null {
    const { input } = this.get(id);
    if (input?.writable) input.write(chars);
    return null;
  }

  kill(id: number): null {
    const { pid } = this.get(id);
    // The group comes first: one signal reaches all of it, even where there is no /proc.
    killAll(() => [...(pid ? [-pid] : []), ...(this.#processes().get(id) ?? [])]);
    return null;
  }

  /** The grant of the running command that made a connection. */
  grantFor(clientPort: number, serverPort: number): string | undefined {
    const granted = [...this.#sessions.values()].filter((id) => this.get(id).grant && this.get(id).pid);
    if (granted.length === 0) return undefined;
    const processes = this.#processes();
    const owner = granted.find((id) => ownsConnection(processes.get(id) ?? [], clientPort, serverPort));
    return owner === undefined ? undefined : this.get(owner).grant;
  }

  #processes() {
    return processesByCommand(this.#config.mark, this.#sessions);
  }

  #enforceLimits() {
    if (this.#sessions.size === 0) return;
    void this.#enforceDiskLimit();
    const { memoryBytes, processes: maxProcesses } = this.#config.limits;
    const processes = this.#processes();
    for (const [session, id] of this.#sessions) {
      const command = this.get(id);
      const pids = processes.get(id) ?? [];
      if (pids.length === 0 && !command.pid) this.#sessions.delete(session);
      if (pids.length > maxProcesses) command.breach = 'too-many-processes';
      else if (exceedsMemory(pids, memoryBytes)) command.breach = 'out-of-memory';
      if (command.breach) this.kill(id);
    }
  }

  /** There is no telling which command wrote a file, so all of them end. */
  async #enforceDiskLimit() {
    if (!(await this.#disk?.isBreached())) return;
    for (const id of this.#sessions.values()) {
      this.get(id).breach = 'out-of-disk';
      this.kill(id);
    }
  }

  #dropOldOutput() {
    let total = this.#saved.values().reduce((sum, capture) => sum + capture.savedBytes, 0);
    for (const [path, capture] of this.#saved) {
      if (total <= this.#config.limits.savedOutputBytes) return;
      total -= capture.savedBytes;
      capture.close();
      rmSync(path, { force: true, recursive: true });
      this.#saved.delete(path);
    }
  }
}
