import { posix } from 'node:path';
import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { type FileContent, type Sandbox, SandboxRefusal } from '../sandbox/types.ts';
import { GIT } from './git.ts';
import { showOutput } from './output.ts';
import { pageOf } from './page.ts';
import { workspacePath } from './paths.ts';
import { defineTool } from './tool.ts';

const CHUNK_BYTES = 2 ** 20;
const MAX_IMAGE_MIB = 5;
const MAX_SCANNED_MIB = 256;
const MAX_LINES = 2000;
const LINE_CHARACTERS = 2000;
const GIVEN_AS_MESSAGE = "The team's text is given in a message of its own. A command shows the workspace's copy.";
const IMAGE_SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };
const MAX_NAMED = 5;

export const readFile = defineTool({
  name: 'read_file',
  group: 'files',
  description: 'Read text (as number|line), view an image or list a folder.',
  input: z.object({
    path: z.string().min(1),
    start_line: z.int().nonnegative().default(1),
    end_line: z.int().positive().optional(),
  }),
  isIndependent: () => true,
  async run({ path, start_line, end_line = Number.POSITIVE_INFINITY }, scope) {
    const {
      workspace: { sandbox },
      instructions,
      seenFiles,
      touch,
      signal,
    } = scope;
    if (end_line < start_line) throw new ToolRefusal('end_line comes before start_line.');
    // The workspace may hold a pull request's version, and tool output has no authority.
    const trusted = await instructions.onDemand(workspacePath(sandbox.root, path) ?? path);
    if (trusted) return { ok: true, text: GIVEN_AS_MESSAGE, instructions: [trusted] };
    touch([path]);
    const file = await sandbox.readFile(path, { maxBytes: CHUNK_BYTES }).catch(async (error: unknown) => {
      if (!(error instanceof SandboxRefusal)) throw error;
      if (error.code === 'ENOENT') throw new ToolRefusal(error.message + (await sameNameHint(path, sandbox)));
      if (error.code !== 'EISDIR') throw error;
    });
    if (!file) {
      const { code, output } = await sandbox.run({ cmd: ['ls', '-Ap', '--', `${path}/`], signal });
      return { ok: code === 0, text: await showOutput(`${path} is a folder:`, output) };
    }
    seenFiles.add(posix.relative(sandbox.root, posix.resolve(sandbox.root, path)));
    const start = Buffer.from(file.content.subarray(0, 8000)).toString('latin1');
    const [imageType] = Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
    if (imageType) return showImage(sandbox, path, imageType);
    if (start.includes('\0'))
      return { ok: false, text: `${path} is binary or UTF-16 (${file.size} bytes). Use a command.` };
    return showLines(linesOf(sandbox, path, file), Math.max(start_line, 1), end_line);
  },
});

async function showImage(sandbox: Sandbox, path: string, type: string): Promise<ToolResult> {
  const { content, size } = await sandbox.readFile(path, { maxBytes: MAX_IMAGE_MIB * 2 ** 20 });
  if (size > content.length) throw new ToolRefusal(`${path} is over ${MAX_IMAGE_MIB} MiB. View a smaller copy.`);
  const dataUrl = `data:image/${type};base64,${Buffer.from(content).toString('base64')}`;
  return { ok: true, text: `${path} is attached as an image.`, images: [dataUrl] };
}

/** Batches of lines. Of a line longer than a chunk, only enough is held to show that it was cut. */
async function* linesOf(sandbox: Sandbox, path: string, first: FileContent): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for (let { content } = first, offset = 0; content.length > 0; ) {
    const lines = (unfinished + decoder.decode(content, { stream: true })).split(/\r?\n/);
    unfinished = lines.pop()?.slice(0, LINE_CHARACTERS + 2) ?? '';
    yield lines;
    offset += content.length;
    if (offset >= first.size) break;
    if (offset >= MAX_SCANNED_MIB * 2 ** 20) {
      throw new ToolRefusal(`read_file reads only the first ${MAX_SCANNED_MIB} MiB of a file. Use a command.`);
    }
    ({ content } = await sandbox.readFile(path, { offset, maxBytes: CHUNK_BYTES }));
  }
  unfinished += decoder.decode();
  if (unfinished) yield [unfinished];
}

async function showLines(batches: AsyncIterable<string[]>, first: number, last: number): Promise<ToolResult> {
  const rows: string[] = [];
  let number = 0;
  reading: for await (const batch of batches) {
    for (const line of batch) {
      if (++number < first) continue;
      const shown = line.length > LINE_CHARACTERS ? `${line.slice(0, LINE_CHARACTERS).toWellFormed()}[line cut]` : line;
      rows.push(`${number}|${shown}`);
      if (number === last || rows.length > MAX_LINES) break reading;
    }
  }
  if (number === 0) return { ok: true, text: 'The file is empty.' };
  if (rows.length === 0) throw new ToolRefusal(`The file ends at line ${number}.`);
  const page = await pageOf(rows.slice(0, MAX_LINES));
  const more = page.length < rows.length ? [`[More from start_line ${first + page.length}]`] : [];
  return { ok: true, text: [...page, ...more].join('\n') };
}

/** What to add to an error about a missing file: a model often has the name right and the folder wrong. */
async function sameNameHint(path: string, sandbox: Sandbox): Promise<string> {
  const name = posix.basename(path).replace(/[*?[\\]/g, '\\$&');
  const { code, output } = await sandbox.run({ cmd: [...GIT, 'ls-files', '-z', '--', `:(glob,icase)**/${name}`] });
  const paths = code === 0 ? output.head.split('\0').slice(0, -1) : [];
  return paths.length > 0 && paths.length <= MAX_NAMED ? ` Git tracks that name at: ${paths.join(', ')}` : '';
}
