// Carries MCP's messages to and from a command in the sandbox. The SDK's own transport would start it on the host.
import { setTimeout as sleep } from 'node:timers/promises';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { messageOf } from '../../contract/errors.ts';
import { toolFoldersFor } from '../../ecosystems/list.ts';
import { textOf } from '../../sandbox/output.ts';
import type { RunningCommand, Sandbox } from '../../sandbox/types.ts';

const READ_BYTES = 2 ** 20;
/** The sandbox tells nobody of new output, so it is asked: often after a message, and ever less while none comes. */
const POLL_MS = { least: 5, most: 250 };
const LAST_WORDS = 500;

export class SandboxTransport implements Transport {
  onclose: Transport['onclose'];
  onmessage: Transport['onmessage'];
  /** Why the server is gone, once it is. */
  failure: string | undefined;
  readonly #sandbox: Sandbox;
  readonly #command: string;
  #running: RunningCommand | undefined;
  #reading: Promise<void> | undefined;
  #pollMs = POLL_MS.least;

  constructor(sandbox: Sandbox, command: string) {
    this.#sandbox = sandbox;
    this.#command = command;
  }

  async start(): Promise<void> {
    // A command's own output is mixed with its errors and cut when long, so the messages go through a file.
    const file = (await this.#sandbox.run({ cmd: ['mktemp'] })).output.head.trim();
    const cmd = `(\n${this.#command}\n) | cat > "$MCP_OUTPUT"`;
    const running = await this.#sandbox.start({ cmd, env: { MCP_OUTPUT: file }, toolFolders: toolFoldersFor('') });
    this.#running = running;
    this.#reading = this.#read(file, running)
      .catch(messageOf)
      .then(async (failure) => {
        this.failure = failure;
        await running.kill();
        await this.#sandbox.run({ cmd: ['rm', '-f', file] }).catch(() => {});
        this.onclose?.();
      });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#pollMs = POLL_MS.least;
    await this.#running?.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    await this.#running?.kill();
    await this.#reading;
  }

  /** Delivers messages until the server ends, and then gives its last words. */
  async #read(file: string, running: RunningCommand): Promise<string> {
    const buffer = new ReadBuffer();
    let hasExited = false;
    void running.exited.then(() => {
      hasExited = true;
    });
    for (let offset = 0; ; ) {
      const isLast = hasExited;
      const { content } = await this.#sandbox.readFile(file, { offset, maxBytes: READ_BYTES });
      offset += content.length;
      buffer.append(Buffer.from(content));
      this.#deliver(buffer);
      if (content.length > 0) continue;
      if (isLast) break;
      await sleep(this.#pollMs);
      this.#pollMs = Math.min(this.#pollMs * 1.5, POLL_MS.most);
    }
    const words = textOf(await running.takeOutput()).trim();
    return `It exited${words ? `: ${words.slice(-LAST_WORDS)}` : '.'}`;
  }

  #deliver(buffer: ReadBuffer): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers print a log line among their messages.
      }
    }
  }
}
