// Runs in the sandbox, inside a project's own test process and on its version of Node.
import fs from 'node:fs';
import { join } from 'node:path';
import { IN_RUNNER, MAX_MESSAGE_CHARS, type ReportLine, type TestResult } from './types.ts';

// Taken now, since tests replace such things.
const { openSync, writeSync } = fs;
const { stringify } = JSON;

export const isNested = (): boolean => Boolean(process.env[IN_RUNNER]);

export function markNested(): void {
  process.env[IN_RUNNER] = '1';
}

/** One runner's report. Each line is written at once, so that a hang or a crash loses none. */
export class ReportWriter {
  readonly #file = openSync(join(__dirname, 'reports', `${process.hrtime.bigint()}-${process.pid}`), 'a');
  #unwritten = '';

  add({ message, ...result }: TestResult): void {
    this.write({ ...result, message: message?.slice(0, MAX_MESSAGE_CHARS) });
  }

  end(): void {
    this.write({ end: true });
  }

  write(line: ReportLine): void {
    this.#unwritten += `${stringify(line)}\n`;
    try {
      writeSync(this.#file, this.#unwritten);
      this.#unwritten = '';
    } catch {
      // A test has put a fake file system in place. The next line tries again.
    }
  }
}
