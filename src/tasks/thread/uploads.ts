import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { asData } from '../../agent/untrusted.ts';
import { messageOf } from '../../contract/errors.ts';
import { downloadFile, MAX_FILE_BYTES, type UploadedFile, uploadedFilesIn } from '../../github/attachments.ts';
import { inlineCode } from '../../github/text/format.ts';
import { dropInvisible } from '../../github/text/invisible.ts';
import { clip } from '../../logs/clean.ts';
import { distil } from '../../logs/distil.ts';
import { secretsIn } from '../../logs/secrets.ts';
import type { CiLog } from '../../tools/context.ts';
import { hostedOf, newFolder, type Run } from '../run.ts';

const MAX_FILES = 5;
const MAX_NAMED_UNREAD = 10;
const MAX_NAME_LENGTH = 100;
const MAX_WHOLE_BYTES = 12_000;
const EXCERPT_TOKENS = 3000;
/** Where git, too, looks for a zero byte. */
const SNIFFED_CHARACTERS = 8000;

export interface Uploads {
  /** For the model: one block a file, then one that names those that were not read. */
  blocks: string[];
  /** The whole text of those that were distilled. */
  logs: CiLog[];
}

/** Reads the logs and text files that were uploaded to these posts, which come most important first. */
export async function readUploads(run: Run, posts: readonly string[]): Promise<Uploads> {
  const { github, private: isPrivate } = hostedOf(run);
  const linked = posts.flatMap((body) => uploadedFilesIn(body, github.access.serverUrl));
  const files = [...new Map(linked.map((file) => [file.url, file])).values()];
  const uploads: Uploads = { blocks: [], logs: [] };
  const unread: string[] = [];
  for (const [index, file] of files.entries()) {
    const name = clip(dropInvisible(file.name), MAX_NAME_LENGTH);
    try {
      if (index >= MAX_FILES) throw new Error(`only ${MAX_FILES} files are read`);
      const isNamesake = files.slice(0, index).some((other) => other.name === file.name);
      const { block, log } = await readUpload(run, file, isNamesake ? `${name} (${index + 1})` : name);
      uploads.blocks.push(block);
      if (log) uploads.logs.push(log);
    } catch (error) {
      run.signal.throwIfAborted();
      unread.push(`${inlineCode(name)} (${messageOf(error)})`);
    }
  }
  if (unread.length === 0) return uploads;

  const rest = unread.length > MAX_NAMED_UNREAD ? ` and ${unread.length - MAX_NAMED_UNREAD} more` : '';
  const list = unread.slice(0, MAX_NAMED_UNREAD).join(', ') + rest;
  const cause = isPrivate ? " GitHub keeps a private repository's files for people who are signed in." : '';
  run.emit('run.notice', { text: `Not read: ${list}.${cause} Paste the lines that matter into a comment.` });
  uploads.blocks.push(asData('uploaded files that could not be read', list));
  return uploads;
}

async function readUpload(run: Run, file: UploadedFile, name: string): Promise<{ block: string; log?: CiLog }> {
  const text = await textOf(await downloadFile(hostedOf(run).github, file, run.signal));
  const redact = (passage: string) => {
    secretsIn(passage).forEach(run.addSecret);
    return run.redact(dropInvisible(passage));
  };
  if (Buffer.byteLength(text) <= MAX_WHOLE_BYTES) return { block: asData(`uploaded file ${name}`, redact(text)) };

  const saved = join(await newFolder(run, 'upload'), 'text');
  await writeFile(saved, text);
  const { excerpt, totalLines } = await distil(text, { tokens: EXCERPT_TOKENS });
  const source = `uploaded file ${name}, distilled from ${totalLines} lines, which ci_log has under that name`;
  return { block: asData(source, redact(excerpt)), log: { job: name, file: saved, redact } };
}

/** Logs come gzipped, and from PowerShell in UTF-16. */
async function textOf(download: Buffer): Promise<string> {
  const startsWith = (bytes: Buffer, hex: string) => bytes.toString('hex', 0, hex.length / 2) === hex;
  const bytes = startsWith(download, '1f8b')
    ? await promisify(gunzip)(download, { maxOutputLength: MAX_FILE_BYTES }).catch(() => {
        throw new Error('it is damaged, or unpacks to more than 25 MiB');
      })
    : download;
  const encoding = startsWith(bytes, 'fffe') ? 'utf-16le' : startsWith(bytes, 'feff') ? 'utf-16be' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes).replaceAll('\r\n', '\n');
  if (text.startsWith('%PDF-') || text.slice(0, SNIFFED_CHARACTERS).includes('\0')) throw new Error('it is not text');
  return text;
}
