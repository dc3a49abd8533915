import { isUtf8 } from 'node:buffer';
import { createHash, randomUUID } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, extname, join, resolve } from 'node:path';
import { text as readStream } from 'node:stream/consumers';
import { createFileThreads, type FileThreads } from '../../agent/file-threads.ts';
import { UserError } from '../../contract/errors.ts';
import { type Attachment, overridesSchema } from '../../contract/request.ts';
import { executeRun } from '../../runs/execute.ts';
import { readNamedFile, readOutputSchema } from '../../settings/named-files.ts';
import { stateFolder, terminalHost } from '../host.ts';
import type { RunOptions } from '../options.ts';
import { exitCodeOf, printResult } from '../result.ts';

const MAX_BYTES = 10 * 2 ** 20;
const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
]);

export interface RunCommandOptions extends RunOptions {
  workdir?: string;
  resume?: string | true;
  image?: string[];
  file?: string[];
  outputSchema?: string;
}

/** An ID that was cut short must be refused, not taken for the first word of the task. */
const THREAD_ID = /^[0-9a-f]{8}(-[0-9a-f-]*)?$/;

async function threadToResume(threads: FileThreads, named: string | undefined): Promise<string> {
  const id = named ?? (await threads.latest());
  if (id && (!named || (await threads.load(id)))) return id;
  throw new UserError(`This folder has no thread ${named ?? 'to resume'}. Leave --resume out to start one.`);
}

export async function runCommand(words: string[], options: RunCommandOptions): Promise<number> {
  // In `run --resume "go on"`, the words after the flag are the task and not a thread.
  const named = THREAD_ID.exec(String(options.resume))?.[0];
  const typed = [typeof options.resume === 'string' && !named ? options.resume : '', ...words].join(' ').trim();
  const text = typed === '-' ? (await readStream(process.stdin)).trim() : typed;
  if (!text) throw new UserError('Say what to do: pullwright run "TASK", or "-" to read the task from standard input.');

  const folder = resolve(options.workdir ?? '.');
  const workdir = await realpath(folder).catch(() => folder);
  const threads = createFileThreads(
    join(stateFolder(), 'threads', createHash('sha256').update(workdir).digest('hex').slice(0, 32)),
  );
  const id = randomUUID();
  const threadId = options.resume ? await threadToResume(threads, named) : id;
  const result = await executeRun(
    {
      id,
      threadId,
      task: 'prompt',
      text,
      actor: process.env.USER ?? 'user',
      requestedAt: new Date().toISOString(),
      origin: { kind: 'folder', workdir },
      overrides: overridesSchema.parse(options),
      attachments: await readAttachments(options.image, options.file),
      outputSchema: options.outputSchema ? await readOutputSchema(options.outputSchema, '.') : undefined,
    },
    { ...terminalHost(options), threads },
  );
  if (!options.json) {
    printResult(result, result.summary);
    if (result.outcome === 'changed' && !result.proof) console.error('No proof ran. Get one with: pullwright verify');
    if (result.usage.turns > 0) console.error(`Continue with: pullwright run --resume ${threadId} "TASK"`);
  }
  return exitCodeOf(result);
}

async function readAttachment(flag: '--image' | '--file', path: string): Promise<Attachment> {
  const size = (await stat(path).catch(() => undefined))?.size ?? 0;
  if (size > MAX_BYTES) throw new UserError(`${path} is over 10 MiB. Put it in the workspace and name it in the task.`);
  const bytes = await readNamedFile(`${flag} ${path}`, path);
  const name = basename(path);
  const type = IMAGE_TYPES.get(extname(path).toLowerCase());
  if (type) return { kind: 'image', name, dataUrl: `data:${type};base64,${bytes.toString('base64')}` };
  if (flag === '--image')
    throw new UserError(`${path} is not a PNG, JPEG, GIF or WebP image. Convert it, or use --file for text.`);
  if (!isUtf8(bytes))
    throw new UserError(`${path} is not UTF-8 text. Convert it, or put it in the workspace and name it in the task.`);
  return { kind: 'text', name, text: new TextDecoder().decode(bytes) };
}

function readAttachments(images: readonly string[] = [], files: readonly string[] = []): Promise<Attachment[]> {
  return Promise.all([
    ...images.map((path) => readAttachment('--image', path)),
    ...files.map((path) => readAttachment('--file', path)),
  ]);
}
