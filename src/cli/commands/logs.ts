import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setFlagsFromString } from 'node:v8';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../contract/errors.ts';
import { cleanLine, disarm } from '../../logs/clean.ts';
import { type Distilled, distil } from '../../logs/distil.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder; name the log files in it',
  EACCES: 'you do not have permission to read it',
  Z_DATA_ERROR: 'it is not valid gzip; if it is plain text, drop the .gz from its name',
  Z_BUF_ERROR: 'its gzip data is cut short; download it again',
};

function distilFile(file: string, tokens: number): Promise<Distilled> {
  if (file === '-') return distil(process.stdin, { tokens });
  if (!/\.gz$/i.test(file)) return distil(createReadStream(file), { tokens });
  return pipeline(createReadStream(file), createGunzip(), (log) => distil(log, { tokens }));
}

const printable = (text: string) => disarm(cleanLine(text));

/** Prints each log's excerpt. The exit code is 1 if a file could not be read. */
export async function logsCommand(files: string[], options: { tokens: number; json?: boolean }): Promise<number> {
  // A long log makes garbage quickly, and V8 would sooner grow its heap past 100 MiB than collect it.
  setFlagsFromString('--optimize-for-size');
  let exitCode = 0;
  for (const file of files) {
    try {
      const { excerpt } = await distilFile(file, options.tokens);
      if (options.json) console.log(JSON.stringify({ file, excerpt }));
      else if (!excerpt) console.error(`${printable(file)} is empty.`);
      else console.log(files.length > 1 ? `==> ${printable(file)} <==\n${excerpt}\n` : excerpt);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      console.error(`Cannot read ${printable(file)}: ${REASONS[code] ?? printable(messageOf(error))}.`);
      exitCode = 1;
    }
  }
  return exitCode;
}
