import { closeSync, openSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { Result } from '../protocol.ts';

const END_BYTES = 512 * 1024;

/** The last bytes of a stream, in constant memory. */
class Tail {
  #ring = Buffer.allocUnsafe(END_BYTES);
  bytes = 0;

  add(chunk: Buffer) {
    for (let done = 0; done < chunk.length; ) {
      const copied = chunk.copy(this.#ring, this.bytes % END_BYTES, done);
      done += copied;
      this.bytes += copied;
    }
  }

  get content() {
    if (this.bytes <= END_BYTES) return this.#ring.subarray(0, this.bytes);
    const start = this.bytes % END_BYTES;
    return Buffer.concat([this.#ring.subarray(start), this.#ring.subarray(0, start)]);
  }
}

const fromCharacterStart = (bytes: Buffer) =>
  bytes.subarray(
    Math.max(
      0,
      bytes.subarray(0, 4).findIndex((byte) => byte >> 6 !== 0b10),
    ),
  );

/** One command's output: both ends of what is new in memory, and as much as the cap allows in a file. */
export class Capture {
  savedBytes = 0;
  readonly #cap: number;
  #file: number | undefined;
  #unsaved: Tail | undefined;
  #head: Buffer[] = [];
  #headBytes = 0;
  #tail: Tail | undefined;
  #decoder = new StringDecoder();

  constructor(path: string, cap: number) {
    this.#file = openSync(path, 'w');
    this.#cap = cap;
  }

  add(chunk: Buffer) {
    const forHead = chunk.subarray(0, END_BYTES - this.#headBytes);
    if (forHead.length > 0) this.#head.push(Buffer.from(forHead));
    this.#headBytes += forHead.length;
    if (forHead.length < chunk.length) {
      this.#tail ??= new Tail();
      this.#tail.add(chunk.subarray(forHead.length));
    }

    const forFile = chunk.subarray(0, Math.max(0, this.#cap - this.savedBytes));
    if (forFile.length > 0) this.#save(forFile);
    if (forFile.length < chunk.length) {
      this.#unsaved ??= new Tail();
      this.#unsaved.add(chunk.subarray(forFile.length));
    }
  }

  take(): Result<'take'> {
    const tail = this.#tail;
    const bytes = this.#headBytes + (tail?.bytes ?? 0);
    const head = this.#decoder.write(Buffer.concat(this.#head));
    this.#head = [];
    this.#headBytes = 0;
    this.#tail = undefined;
    if (!tail) return { head, tail: '', bytes };
    if (tail.bytes <= END_BYTES) return { head: head + this.#decoder.write(tail.content), tail: '', bytes };
    this.#decoder = new StringDecoder();
    return { head, tail: this.#decoder.write(fromCharacterStart(tail.content)), bytes };
  }

  /** Ends a file that reached its cap with the output's last part, which is where failures are. */
  saveEnd() {
    const unsaved = this.#unsaved;
    if (!unsaved) return;
    this.#unsaved = undefined;
    const lost = unsaved.bytes - END_BYTES;
    if (lost > 0) this.#save(Buffer.from(`\n[${lost} bytes were not saved]\n`));
    this.#save(unsaved.content);
  }

  close() {
    this.saveEnd();
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #save(bytes: Buffer) {
    try {
      if (this.#file !== undefined) this.savedBytes += writeSync(this.#file, bytes);
    } catch {
      // A full disk costs the saved copy, and not the command.
      this.close();
    }
  }
}
