import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { RepoFiles } from '../ecosystems/types.ts';
import { type Git, nulSeparated } from './run.ts';

export const GITLINK_MODE = '160000';
const SYMLINK_MODE = '120000';
const MAX_TEXT_BYTES = 16 * 2 ** 20;
const MAX_LINK_HOPS = 8;

export interface Entry {
  /** As git writes it: `100644`, `100755`, `120000` (a link) or `160000` (a submodule). */
  mode: string;
  id: string;
}

export interface PathChange {
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  path: string;
  /** Differs from `path` only for a rename. */
  oldPath: string;
  before?: Entry;
  after?: Entry;
}

export interface DiffOptions {
  /** Files or folders, taken literally. All when absent. */
  paths?: readonly string[];
  context?: number;
  /** On when absent. */
  renames?: boolean;
  /** Includes binary content, so that `git apply` takes the result. */
  binary?: boolean;
  /** Cuts the text at the last whole line that fits. */
  maxBytes?: number;
}

export async function treeOf(git: Git, treeish: string): Promise<string> {
  const id = await git.about([treeish], ['rev-parse', '--verify', '--end-of-options', `${treeish}^{tree}`]);
  return id.toString().trimEnd();
}

export async function entriesOf(git: Git, treeish: string): Promise<Map<string, Entry>> {
  const rows = nulSeparated(await git.about([treeish], ['ls-tree', '-r', '-z', '--end-of-options', treeish]));
  return new Map(
    rows.map((row) => {
      const tab = row.indexOf('\t');
      const [mode = '', , id = ''] = row.slice(0, tab).split(' ');
      return [row.slice(tab + 1), { mode, id }];
    }),
  );
}

export async function readBlob(git: Git, name: string, maxBytes = 2 ** 30): Promise<Buffer | undefined> {
  const { code, stdout, truncated } = await git.attempt(['cat-file', 'blob', '--end-of-options', name], { maxBytes });
  return code === 0 && !truncated ? stdout : undefined;
}

export async function filesOf(git: Git, treeish: string): Promise<RepoFiles> {
  const entries = await entriesOf(git, treeish);
  const read = async (path: string, hops = 0): Promise<string | undefined> => {
    const entry = entries.get(path);
    const blob = entry && hops <= MAX_LINK_HOPS ? await readBlob(git, entry.id, MAX_TEXT_BYTES) : undefined;
    const text = blob && new TextDecoder().decode(blob);
    return text && entry?.mode === SYMLINK_MODE ? read(posix.join(posix.dirname(path), text), hops + 1) : text;
  };
  const paths = [...entries].filter(([, { mode }]) => mode !== GITLINK_MODE).map(([path]) => path);
  return { paths, read: (path) => read(path) };
}

export async function changesBetween(git: Git, from: string, to: string, { renames = true } = {}) {
  const flags = ['-r', '-z', renames ? '--find-renames' : '--no-renames'];
  const fields = nulSeparated(
    await git.about([from, to], ['diff-tree', ...flags, '--end-of-options', from, to]),
  ).values();
  const changes: PathChange[] = [];
  for (const header of fields) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', letter = ''] = header.slice(1).split(' ');
    const status = letter.startsWith('R')
      ? 'renamed'
      : letter === 'A'
        ? 'added'
        : letter === 'D'
          ? 'deleted'
          : 'modified';
    const oldPath = fields.next().value ?? '';
    changes.push({
      status,
      path: status === 'renamed' ? (fields.next().value ?? '') : oldPath,
      oldPath,
      ...(status !== 'added' && { before: { mode: oldMode, id: oldId } }),
      ...(status !== 'deleted' && { after: { mode: newMode, id: newId } }),
    });
  }
  return changes;
}

export async function diffBetween(git: Git, from: string, to: string, options: DiffOptions = {}) {
  const { paths = [], context = 3, renames = true, binary = false, maxBytes = 64 * 2 ** 20 } = options;
  const flags = [`--unified=${context}`, renames ? '--find-renames' : '--no-renames', ...(binary ? ['--binary'] : [])];
  const args = ['diff-tree', '-r', '--patch', ...flags, '--end-of-options', from, to, '--', ...paths];
  let result = await git.attempt(args, { maxBytes });
  // A string cannot hold the bytes of another encoding, and git writes a binary file's change in ASCII.
  if (binary && !result.truncated && !isUtf8(result.stdout)) {
    const attributes = join(git.path, `attributes-${randomUUID()}`);
    await writeFile(attributes, '* binary\n');
    const config = { 'core.attributesFile': attributes };
    const inAscii = await git.attempt(args, { maxBytes, config }).finally(() => rm(attributes));
    result = { ...inAscii, stdout: keepingText(result.stdout, inAscii.stdout) };
  }
  const { code, stdout, stderr, truncated } = result;
  if (code !== 0 && !truncated) throw new Error(`git diff-tree failed: ${stderr}`);
  return { text: stdout.toString('utf8', 0, stdout.lastIndexOf('\n') + 1), truncated };
}

/** Takes each file from the diff as text where it is UTF-8, and from the all-binary diff where it is not. */
function keepingText(asText: Buffer, asBinary: Buffer): Buffer {
  const filesOf = (diff: Buffer) => diff.toString('latin1').split(/(?<=\n)(?=diff --git )/);
  const [texts, binaries] = [filesOf(asText), filesOf(asBinary)];
  const namesIn = (files: string[]) => files.map((file) => file.split('\n', 1)).join('\n');
  // Git may pair renamed files differently once they are binary.
  if (namesIn(texts) !== namesIn(binaries)) return asBinary;
  const files = texts.map((text, index) => (isUtf8(Buffer.from(text, 'latin1')) ? text : binaries[index]));
  return Buffer.from(files.join(''), 'latin1');
}

export async function lineCounts(git: Git, from: string, to: string) {
  const rows = await git.bytes(['diff-tree', '-r', '-z', '--numstat', '--find-renames', '--end-of-options', from, to]);
  const fields = nulSeparated(rows).values();
  const counts: { path: string; added: number; deleted: number; binary: boolean }[] = [];
  for (const row of fields) {
    const [added, deleted, ...name] = row.split('\t');
    // A rename leaves the name empty, and gives the old and the new one as fields of their own.
    const path = name.join('\t') || (fields.next() && (fields.next().value ?? ''));
    counts.push({ path, added: Number(added) || 0, deleted: Number(deleted) || 0, binary: added === '-' });
  }
  return counts;
}
