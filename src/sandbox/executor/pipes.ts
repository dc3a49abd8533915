// Node gives a child sockets, on which `echo > /dev/stderr` and `cat /dev/stdin` fail. Commands get real pipes and files.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { join } from 'node:path';

const PIPES_A_BATCH = 16;
const READ_BYTES = 64 * 1024;
/** A pipe holds 1 MiB at most. More than this comes from a background child. */
const READS_TO_EMPTY = 16;

export class Pipes {
  readonly #folder: string;
  readonly #buffer = Buffer.allocUnsafe(READ_BYTES);
  #spare: { read: number; write: number }[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** A descriptor for the child to write to. `drain` delivers at once what has been written so far, and says if that is all. */
  output(onData: (chunk: Buffer) => void, onEnd: () => void) {
    const { read, write } = this.#next();
    const buffer = this.#buffer;
    const callback = (length: number) => {
      onData(buffer.subarray(0, length));
      return true;
    };
    const options: SocketConstructorOpts = { fd: read, writable: false, onread: { buffer, callback } };
    const socket = new Socket(options).on('close', onEnd).resume();
    const drain = () => {
      try {
        for (let reads = 0; reads < READS_TO_EMPTY && !socket.destroyed; reads++) {
          const length = readSync(read, buffer);
          if (length === 0) return true;
          callback(length);
        }
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      }
      return socket.destroyed;
    };
    return { fd: write, drain };
  }

  /** A descriptor for the child to read, and the stream that feeds it. */
  input() {
    const { read, write } = this.#next();
    // A command is free to close its input.
    return { fd: read, stream: new Socket({ fd: write, readable: false }).on('error', () => {}) };
  }

  /** A descriptor that reads the content and then ends. */
  fixedInput(content: Buffer) {
    const path = join(this.#folder, '.input');
    writeFileSync(path, content);
    const fd = openSync(path, 'r');
    unlinkSync(path);
    return { fd, stream: undefined };
  }

  #next(): { read: number; write: number } {
    const pipe = this.#spare.pop();
    if (pipe) return pipe;
    const paths = Array.from({ length: PIPES_A_BATCH }, (_, index) => join(this.#folder, `.pipe-${index}`));
    execFileSync('mkfifo', paths, { stdio: 'ignore' });
    this.#spare = paths.map((path) => {
      // Opening one end blocks until the other is open.
      const both = openSync(path, 'r+');
      const ends = { read: openSync(path, 'r'), write: openSync(path, 'w') };
      closeSync(both);
      unlinkSync(path);
      return ends;
    });
    return this.#next();
  }
}
