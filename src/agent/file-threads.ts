// One file a thread, in JSON Lines. Each line holds the items added since the line before, and any field that changed.
import { randomUUID } from 'node:crypto';
import { appendFileSync, statSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { damagedTranscript, parseTranscript, type ThreadStore, type Transcript } from './transcript.ts';

export interface FileThreads extends ThreadStore {
  /** The thread that was saved last. */
  latest(): Promise<string | undefined>;
}

const EXTENSION = '.jsonl';
const lineSchema = z.looseObject({ items: z.array(z.unknown()) });

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

function merge(file: string): unknown {
  try {
    // Whatever follows the last line break is a write that a kill cut short.
    const lines = file.split('\n').slice(0, -1);
    const parts = lines.map((line) => lineSchema.parse(JSON.parse(line)));
    return Object.assign({}, ...parts, { items: parts.flatMap((part) => part.items) });
  } catch {
    throw damagedTranscript();
  }
}

const continues = (next: Transcript, previous: Transcript) =>
  next.context === previous.context && previous.items.every((item, index) => item === next.items[index]);

export function createFileThreads(folder: string): FileThreads {
  const pathOf = (threadId: string) => join(folder, encodeURIComponent(threadId) + EXTENSION);
  let last: { path: string; transcript: Transcript; bytes: number } | undefined;

  async function rewrite(path: string, transcript: Transcript) {
    const line = `${JSON.stringify(transcript)}\n`;
    const draft = join(folder, `${randomUUID()}.draft`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(draft, line, { mode: 0o600 });
    await rename(draft, path);
    return Buffer.byteLength(line);
  }

  /** Synchronous, since each command waits for two of these and the thread pool takes longer than the write. */
  function append(path: string, { items, measured }: Transcript, from: number) {
    const line = `${JSON.stringify({ items: items.slice(from), measured })}\n`;
    appendFileSync(path, line);
    return Buffer.byteLength(line);
  }

  return {
    async load(threadId) {
      const file = await readFile(pathOf(threadId), 'utf8').catch(unlessMissing);
      return file === undefined ? undefined : parseTranscript(merge(file));
    },

    async save(threadId, transcript) {
      const path = pathOf(threadId);
      const previous = last?.path === path && continues(transcript, last.transcript) ? last : undefined;
      // Another size means a failed write, or another process on the same thread.
      const bytes =
        previous && previous.bytes === statSync(path, { throwIfNoEntry: false })?.size
          ? previous.bytes + append(path, transcript, previous.transcript.items.length)
          : await rewrite(path, transcript);
      last = { path, transcript, bytes };
    },

    async latest() {
      const names = ((await readdir(folder).catch(unlessMissing)) ?? []).filter((name) => name.endsWith(EXTENSION));
      const dated = await Promise.all(names.map(async (name) => ({ name, ...(await stat(join(folder, name))) })));
      const [newest] = dated.sort((a, b) => b.mtimeMs - a.mtimeMs);
      return newest && decodeURIComponent(newest.name.slice(0, -EXTENSION.length));
    },
  };
}
