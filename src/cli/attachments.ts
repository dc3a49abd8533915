import { isUtf8 } from 'node:buffer';
import { stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { Attachment } from '../contract/request.ts';
import { readNamedFile } from '../settings/named-files.ts';

const MAX_BYTES = 10 * 2 ** 20;
const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
]);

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

export function readAttachments(images: readonly string[] = [], files: readonly string[] = []): Promise<Attachment[]> {
  return Promise.all([
    ...images.map((path) => readAttachment('--image', path)),
    ...files.map((path) => readAttachment('--file', path)),
  ]);
}
