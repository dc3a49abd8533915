import { join } from 'node:path';
import { KILL_MS, startCommand } from './command.ts';
import type { Connection } from './connection.ts';
import type { NetworkProxy } from './proxy.ts';
import { type Command, type FileWrite, type Sandbox, SandboxRefusal } from './types.ts';

const READ_BYTES = 4 * 2 ** 20;
const EVALUATE_MS = 120_000;

export interface Executor {
  connection: Connection;
  /** What every command's environment starts from. */
  env: Record<string, string>;
}

export interface SessionParts {
  root: string;
  outputFolder: string;
  writable: boolean;
  executor: Executor;
  restart(): Promise<Executor>;
  proxy: NetworkProxy | undefined;
  release(): Promise<void>;
}

const base64 = (content: string | Uint8Array) => Buffer.from(content).toString('base64');

/** An open sandbox. It replaces an executor that has been lost. */
export function sessionOf(parts: SessionParts): Sandbox {
  const { root, proxy } = parts;
  let current = Promise.resolve(parts.executor);
  let closing: Promise<void> | undefined;
  let commands = 0;

  async function executor(): Promise<Executor> {
    if (closing) throw new SandboxRefusal('CLOSED', 'The sandbox has been closed.');
    current = current.then(async (last) => {
      if (last.connection.alive) return last;
      await last.connection.ended;
      return parts.restart();
    });
    return current;
  }

  async function start(command: Command, keepStdinOpen: boolean) {
    const { connection, env } = await executor();
    const { cmd, workdir = '.', stdin, tty = false, timeoutMs, signal } = command;
    const id = ++commands;
    const grant = proxy?.grant(command);
    const tools = (command.toolFolders ?? []).map((folder) => join(root, folder));
    const params = {
      ...{ id, cmd, workdir, tty, keepStdinOpen, grant: grant?.secret },
      env: { TERM: tty ? 'xterm' : 'dumb', ...env, PATH: [...tools, env.PATH].join(':'), ...command.env },
      stdin: stdin === undefined ? undefined : base64(stdin),
    };
    const outputPath = join(parts.outputFolder, `${id}.log`);
    const starting = startCommand(connection, params, { timeoutMs, signal, outputPath });
    if (grant) void starting.then(({ exited }) => exited).then(grant.revoke, grant.revoke);
    return starting;
  }

  const encode = (write: FileWrite) => ({ ...write, content: write.content && base64(write.content) });

  return {
    root,
    start: (command) => start(command, true),
    async run(command) {
      const running = await start(command, false);
      return { ...(await running.exited), output: await running.takeOutput() };
    },
    async readFile(path, { offset = 0, maxBytes }) {
      const { connection } = await executor();
      const chunks: Buffer[] = [];
      for (let done = 0; ; done += READ_BYTES) {
        const wanted = Math.min(maxBytes - done, READ_BYTES);
        const part = await connection.call('readFile', { path, offset: offset + done, maxBytes: wanted });
        const chunk = Buffer.from(part.content, 'base64').subarray(0, wanted);
        chunks.push(chunk);
        if (chunk.length < READ_BYTES) return { ...part, content: Buffer.concat(chunks) };
      }
    },
    async writeFiles(writes) {
      if (!parts.writable) throw new SandboxRefusal('EROFS', 'The workspace is read-only in this run.');
      await (await executor()).connection.call('writeFiles', { writes: writes.map(encode) });
    },
    async evaluate(source, input) {
      const { connection, env } = await executor();
      return connection.call('evaluate', { source, input, env }, EVALUATE_MS);
    },
    takeBlockedHosts: () => proxy?.takeBlockedHosts() ?? [],
    connections: () => proxy?.accepted ?? 0,
    close() {
      closing ??= current
        .then(
          ({ connection }) => connection.close(KILL_MS),
          () => {},
        )
        .finally(parts.release);
      return closing;
    },
  };
}
